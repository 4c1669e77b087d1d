#include "engine/show/show_source.h"

#include "engine/show/layer_sound.h"
#include "engine/show/show_films.h"

static const int64_t RETRY_INTERVAL_US = US_PER_S / 8;

// A loudspeaker is mostly slower than the beam, and would miss the first of a soundtrack.
static const int64_t HEAD_START_US = US_PER_S * 3 / 10;

static const drawings_desc_t *logs(const show_source_t *self)
{
    return &self->loaded->drawings.desc;
}

static const layer_player_t *input_taker(const show_source_t *self)
{
    return item_picture_input_taker(self->loaded, &self->playlist.current);
}

static bool has_visitor(const show_source_t *self)
{
    const layer_player_t *player = input_taker(self);
    return player && player->has_visitor;
}

static bool check_hours(show_source_t *self)
{
    if (self->calendar == CALENDAR_NONE || !self->loaded->show.has_hours) {
        self->open = true;
        return true;
    }
    time_t moment = self->start + (time_t)(self->now_us / US_PER_S);
    if (self->calendar == CALENDAR_SYSTEM) {
        moment = wall_clock_now();
    }
    if (!self->started || moment / 60 != self->checked_minute) {
        self->checked_minute = moment / 60;
        const bool open = hours_are_open(&self->loaded->show.hours, moment);
        if (!self->started || open != self->open) {
            report(&logs(self)->news, "%s",
                   open ? "open: the playlist starts" : "closed: dark until the next opening");
        }
        self->open = open;
    }
    return self->open;
}

static void seek(show_source_t *self, size_t item, int64_t offset_us)
{
    playlist_seek(&self->playlist, item, offset_us);
    show_picture_forget(&self->picture);
}

// A paused show stops where the item has come in, since its very start is dark or the one before.
static void go_by_items(show_source_t *self, int count)
{
    playlist_t ahead = self->playlist;
    playlist_skip(&ahead, count);
    const item_t *item = ahead.current.item;
    if (!item) {
        return;
    }
    const int64_t entrance_us = us_max(item->timing.fade_in_us, item->transition.length_us);
    const int64_t offset_us = self->paused ? us_min(entrance_us, item->timing.duration_us - 1) : 0;
    seek(self, playlist_index(&ahead), offset_us);
}

static void follow_remote(show_source_t *self)
{
    const remote_events_t *events = &self->steering.events;
    if (events->pause != PAUSE_AS_IT_IS) {
        self->paused = events->pause == PAUSE_ON;
    }
    if (events->item && events->item <= self->loaded->show.item_count) {
        const bool chosen = playlist_choose(&self->playlist, events->item - 1);
        if (!chosen) {
            report(&logs(self)->routine, "item %zu was chosen, but it is broken", events->item);
        }
    }
    if (events->seeks) {
        seek(self, 0, events->seek_us);
    }
    playlist_skip(&self->playlist, events->steps);
    if (self->paused && (events->item || events->steps)) {
        go_by_items(self, 0);
    }
}

// Returns how much time is then to pass in the playlist.
static int64_t follow_transport(show_source_t *self, transport_request_t request, int64_t step_us)
{
    const playlist_t *playlist = &self->playlist;
    self->paused = request.steps != 0 || self->paused != request.toggles_pause;
    if (request.items != 0) {
        go_by_items(self, request.items);
    }
    const int64_t steps_us = request.steps * us_of(TRANSPORT_STEP_S);
    const int64_t jump_us = us_of(request.seconds) + us_min(steps_us, 0);
    if (jump_us != 0 && playlist->current.item) {
        seek(self, playlist_index(playlist), playlist->current.elapsed_us + jump_us);
    }
    return self->paused ? us_max(steps_us, 0) : step_us;
}

// A press during an item that has no use for it cuts to the next game.
static void follow_buttons(show_source_t *self)
{
    const layer_player_t *player = input_taker(self);
    const bool pressed =
        player ? show_buttons_were_pressed(&self->buttons) : show_buttons_poll(&self->buttons);
    const item_t *item = self->playlist.current.item;
    const bool is_used =
        (item && item_has_game(&self->loaded->show, item)) || (player && player->reads_buttons);
    if (pressed && !is_used && !self->steering.settings.hold && !self->paused) {
        playlist_choose_game(&self->playlist);
    }
}

static bool draw_playlist(show_source_t *self, int64_t step_us, picture_t *picture,
                          problem_t *problem)
{
    const sound_moment_t moment = { .playlist = &self->playlist,
                                    .context = &self->context,
                                    .is_paused = self->paused,
                                    .is_held = self->steering.settings.hold || has_visitor(self),
                                    .has_visitor = has_visitor(self),
                                    .waits_us = us_max(self->begins_us - self->now_us, 0) };
    music_levels_t music;
    if (!show_sound_play(&self->loaded->sound, &moment, &music, problem)) {
        return false;
    }
    if (moment.waits_us > 0) {
        return layer_sounds_play(self->loaded, &moment, problem);
    }
    const scene_t scene = { .loaded = self->loaded,
                            .canvas = self->canvas,
                            .live = self->context.live,
                            .rigs_dim = self->rigs_dim,
                            .step_us = step_us,
                            .steering = &self->steering,
                            .music = music,
                            .buttons = &self->buttons };
    const item_t *item = self->playlist.current.item;
    const layer_player_t *player = self->loaded->players[item->layers[0].index];
    if (!show_picture_draw(&self->picture, scene, &self->playlist, has_visitor(self), picture,
                           problem) ||
        !layer_sounds_play(self->loaded, &moment, problem)) {
        return false;
    }
    // Unlike a drawing, a script that has failed leaves nothing to see out its turn with.
    if (player && playlist_is_broken(&self->playlist, item) && picture->list.count == 0) {
        playlist_skip(&self->playlist, 1);
    }
    return true;
}

static void retry_scripts(show_source_t *self)
{
    if (self->now_us < self->next_retry_us) {
        return;
    }
    self->next_retry_us = self->now_us + RETRY_INTERVAL_US;
    loaded_show_t *loaded = self->loaded;
    for (size_t i = 0; i < loaded->show.layer_count; i++) {
        layer_player_t *player = loaded->players[i];
        if (player && player->has_error) {
            params_t params = { 0 };
            steering_params(&self->steering, loaded->show.layers[i].name,
                            &player->content.script_options.params, &params);
            remote_params_set(&player->params, &params);
        }
        if (player && layer_player_is_mended(player, self->now_us)) {
            loaded->drawings.broken[i] = false;
            report(&logs(self)->news, "%s:%d: %s runs again, and is back in the playlist",
                   loaded->show.path, loaded->show.layers[i].line,
                   content_script(&player->content));
        }
    }
}

static bool draw_while_open(show_source_t *self, transport_request_t request, int64_t step_us,
                            picture_t *picture, problem_t *problem)
{
    playlist_t *playlist = &self->playlist;
    if (!self->started) {
        seek(self, self->first_item, self->seek_us);
        const bool is_heard =
            self->loaded->sound.has_soundtrack && sound_has_loudspeaker(self->context.sound);
        self->begins_us = self->now_us + (is_heard ? HEAD_START_US : 0);
    }
    step_us = us_min(step_us, us_max(self->now_us - self->begins_us, 0));
    follow_remote(self);
    step_us = follow_transport(self, request, step_us);
    if (steering_has_frame(&self->steering)) {
        show_buttons_poll(&self->buttons);
        return true;
    }
    playlist_advance(playlist, step_us, self->steering.settings.hold || has_visitor(self));
    follow_buttons(self);
    show_films_follow(self->loaded, playlist);
    return !playlist->current.item || draw_playlist(self, step_us, picture, problem);
}

// Whatever is asked of a closed show is forgotten, and it opens with its first item.
static void stay_closed(show_source_t *self)
{
    show_buttons_poll(&self->buttons);
    playlist_stop(&self->playlist);
    show_films_follow(self->loaded, &self->playlist);
    steering_drop_pictures(&self->steering);
    show_sound_stop(&self->loaded->sound, false);
    self->paused = false;
}

static void tell_changes(show_source_t *self)
{
    const reporter_t *log = &logs(self)->routine;
    const turn_t *turn = &self->playlist.current;
    if (self->told_visitor != has_visitor(self)) {
        self->told_visitor = !self->told_visitor;
        report(log, "%s", self->told_visitor ? "a visitor is playing" : "the visitor has left");
    }
    if (turn->item && self->told_turn != turn->number) {
        self->told_turn = turn->number;
        report(log, "item %zu: %s", playlist_index(&self->playlist) + 1,
               item_label(&self->loaded->show, turn->item));
    }
    if (self->told_blackout != self->steering.settings.blackout) {
        self->told_blackout = !self->told_blackout;
        report(log, "blackout %s", self->told_blackout ? "on" : "off");
    }
}

static bool wants_buttons(const loaded_show_t *loaded)
{
    for (size_t i = 0; i < loaded->show.layer_count; i++) {
        const layer_player_t *player = loaded->players[i];
        if (player &&
            (player->content.game.game || (player->content.script && player->reads_buttons))) {
            return true;
        }
    }
    return false;
}

static void tell_place(show_source_t *self, bool is_open, const picture_t *picture)
{
    const show_t *show = &self->loaded->show;
    const turn_t *turn = &self->playlist.current;
    transport_place_t place = { .item_count = show->item_count,
                                .paused = self->paused,
                                .closed = !is_open,
                                .blackout = self->steering.settings.blackout,
                                .playable = wants_buttons(self->loaded),
                                .game_placing = picture->game_placing };
    if (show->length_us < FOREVER_US) {
        place.length_s = seconds_of(show->length_us);
    }
    if (turn->item) {
        place.item = playlist_index(&self->playlist) + 1;
        place.time_s = seconds_of(playlist_time_us(&self->playlist));
        place.item_time_s = seconds_of(turn->elapsed_us);
        snprintf(place.name, sizeof place.name, "%s", item_label(show, turn->item));
    }
    transport_set_place(&self->transport, &place);
    steering_end(&self->steering, &place, self->context.outputs);
}

static void follow_reload(show_source_t *self)
{
    loaded_show_t *old = self->loaded, *loaded = show_reload_take(&self->reload);
    if (!loaded) {
        return;
    }
    loaded_show_take_over(loaded, old);
    playlist_change_show(&self->playlist, &loaded->show, loaded->drawings.broken);
    // A paused show stays where it is, even if its item has become shorter than that.
    const turn_t *turn = &self->playlist.current;
    if (self->paused && turn->item && turn->elapsed_us >= turn->ends_us) {
        playlist_advance(&self->playlist, 0, true);
    }
    self->loaded = loaded;
    self->checked_minute = 0;
    show_reload_retire(&self->reload, old);
}

static bool draw(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    show_source_t *self = source;
    const int64_t now_us = us_of(time_s), step_us = now_us - self->now_us;
    self->now_us = now_us;
    if (now_us >= self->length_us) {
        picture->ended = true;
        return true;
    }
    steering_begin(&self->steering, time_s, self->context.rig,
                   seconds_of(self->loaded->show.frame_timeout_us));
    follow_reload(self);
    show_drawings_update(&self->loaded->drawings);
    show_buttons_take_remote(&self->buttons, self->steering.settings.held,
                             self->steering.events.pressed);
    retry_scripts(self);
    const transport_request_t request = transport_take_request(&self->transport);
    const bool is_open = check_hours(self);
    if (!is_open) {
        stay_closed(self);
    } else if (!draw_while_open(self, request, step_us, picture, problem)) {
        return false;
    }
    steering_draw(&self->steering, self->rigs_dim, &picture->list);
    tell_changes(self);
    tell_place(self, is_open, picture);
    self->started = true;
    return true;
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    (void)keep, (void)problem;
    show_source_t *self = source;
    show_reload_close(&self->reload, self->loaded);
    self->loaded = self->reload.first;
    file_watch_stop(self->loaded->drawings.files);
    loaded_show_close_players(self->loaded);
    steering_free(&self->steering);
    show_picture_free(&self->picture);
    return true;
}

// One picture serves every rig, so it has to suit the most demanding. The layers get a laser's rig
// if there is one.
static void suit_rigs(show_source_t *self)
{
    self->rigs_dim = true;
    for (size_t i = 0; i < self->output_count; i++) {
        const rig_t *rig = &self->outputs[i].rig;
        self->rigs_dim &= rig_blanks(rig);
        if (rig_traits(rig)->hazardous) {
            self->context.rig = rig;
        }
    }
}

static bool listen_for_osc(show_source_t *self, const rig_t *rig, problem_t *problem)
{
    const show_t *show = &self->loaded->show;
    osc_names_t names;
    if (!osc_names_copy(&names, show, problem)) {
        return false;
    }
    return steering_listen(&self->steering, show->osc.address, names, rig, problem);
}

static bool start_threads(show_source_t *self, const source_context_t *context, problem_t *problem)
{
    if (!context->live) {
        return true;
    }
    const show_t *show = &self->loaded->show;
    if (show->osc.on && !listen_for_osc(self, context->rig, problem)) {
        return false;
    }
    if (!file_watch_start(self->loaded->drawings.files, problem)) {
        return false;
    }
    self->reload.listener = self->steering.listener;
    return show_reload_start_thread(&self->reload, problem);
}

// From where the run starts to the end of the playlist.
static int64_t pass_length_us(const show_source_t *self)
{
    const show_t *show = &self->loaded->show;
    if (show->item_count == 0 || show->length_us == FOREVER_US) {
        return show->length_us;
    }
    return show->length_us - show->items[self->first_item].start_us - self->seek_us;
}

bool show_source_open(source_t *source, void *argument, const source_context_t *context,
                      problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    show_source_t *self = argument;
    const show_t *show = &self->loaded->show;
    self->context = *context;
    self->length_us = context->one_pass ? pass_length_us(self) : FOREVER_US;
    self->canvas = show_canvas(show);
    steering_init(&self->steering, logs(self)->news);
    self->transport = TRANSPORT_INITIALIZER;
    self->buttons.pads = context->input;
    self->playlist = (playlist_t){ .show = show,
                                   .broken = self->loaded->drawings.broken,
                                   .plays_once = context->one_pass };
    self->reload.first = self->loaded;
    self->reload.context = &self->context;
    self->reload.outputs = self->outputs;
    self->reload.output_count = self->output_count;
    show_reload_begin(&self->reload);
    suit_rigs(self);
    wall_clock_load_zone();
    if (!loaded_show_open_players(self->loaded, NULL, &self->context, problem) ||
        !start_threads(self, context, problem)) {
        close_source(self, false, problem);
        return false;
    }
    *source = (source_t){ .ops = &OPS,
                          .self = self,
                          .shows_keymap = show_is_playable(show),
                          .transport = &self->transport };
    if (self->length_us < FOREVER_US) {
        source->length_s = seconds_of(self->length_us);
    }
    return true;
}
