#include "engine/show/show_source.h"

static const int64_t LASER_FRAME_TIMEOUT_US = US_PER_S, RETRY_INTERVAL_US = US_PER_S / 8;

static size_t current_index(const show_source_t *self)
{
    return (size_t)(self->playlist.current - self->playlist.items);
}

static bool has_visitor(const show_source_t *self)
{
    return self->playlist.current && live_items_has_visitor(&self->live_items, current_index(self));
}

static bool check_hours(show_source_t *self)
{
    if (self->calendar == CALENDAR_NONE) {
        return true;
    }
    time_t moment = self->start + (time_t)(self->now_us / US_PER_S);
    if (self->calendar == CALENDAR_SYSTEM) {
        moment = wall_clock_now();
    }
    if (!self->started || moment / 60 != self->checked_minute) {
        self->checked_minute = moment / 60;
        const bool open = hours_are_open(&self->drawings->show->hours, moment);
        if (!self->started || open != self->open) {
            report(&self->drawings->news, "%s",
                   open ? "open: the playlist starts" : "closed: dark until the next opening");
        }
        self->open = open;
    }
    return self->open;
}

static void follow_remote(show_source_t *self)
{
    const remote_events_t *events = &self->remote.events;
    if (events->item) {
        const bool chosen = playlist_choose(&self->playlist, events->item - 1);
        if (!chosen) {
            report(&self->drawings->routine, "item %zu was chosen, but it is broken", events->item);
        }
    }
    playlist_skip(&self->playlist, events->steps);
    if (events->new_frame) {
        self->frame_ends_us = self->now_us + self->frame_timeout_us;
    } else if (events->resumed) {
        self->frame_ends_us = 0;
    }
}

static void move_playlist(show_source_t *self, int64_t step_us)
{
    const bool hold = self->remote.settings.hold;
    playlist_advance(&self->playlist, step_us, hold || has_visitor(self));
    const item_t *item = self->playlist.current;
    if (item && item->game.game) {
        return;
    }
    const bool pressed = live_items_button_pressed(&self->live_items, item);
    if (pressed && !hold) {
        playlist_choose_game(&self->playlist);
    }
}

static double elapsed_s(const playlist_t *playlist)
{
    return (double)playlist->elapsed_us / US_PER_S;
}

static bool draw_content(show_source_t *self, int64_t step_us, picture_t *picture,
                         problem_t *problem)
{
    const playlist_t *playlist = &self->playlist;
    const size_t index = current_index(self);
    show_films_follow(&self->films, playlist);
    film_player_t *film = show_films_player(&self->films, index);
    if (film) {
        return film_player_draw(film, elapsed_s(playlist), picture, problem);
    }
    if (playlist->current->file || playlist->current->text) {
        return show_drawings_draw(self->drawings, index, elapsed_s(playlist), picture, problem);
    }
    const int64_t shown_us = step_us < playlist->elapsed_us ? step_us : playlist->elapsed_us;
    return live_items_draw(&self->live_items, index, playlist->turns, shown_us, picture, problem);
}

static void apply_appearance(const show_source_t *self, display_list_t *list)
{
    const playlist_t *playlist = &self->playlist;
    const item_t *item = playlist->current;
    appearance_t appearance =
        appearance_combine(item->appearance, &self->remote.settings.appearance);
    appearance.rotation_deg += (float)fmod(item->spin_deg_per_s * elapsed_s(playlist), 360);
    const fade_style_t style = item->timing.fade_style;
    appearance_apply(list, appearance, style == FADE_AUTO ? self->auto_fade : style,
                     has_visitor(self) ? 1 : playlist_presence(playlist));
}

static void skip_item(show_source_t *self, const char *words, const char *cause)
{
    report(&self->drawings->news, "%s:%d: %s%s", self->drawings->show->path,
           self->playlist.current->line, words, cause);
    self->drawings->broken[current_index(self)] = true;
    playlist_skip(&self->playlist, 1);
}

// A run into files must not lack an item, so there it fails.
static bool draw_item(show_source_t *self, int64_t step_us, picture_t *picture, problem_t *problem)
{
    const bool drew = draw_content(self, step_us, picture, problem);
    if (drew && !picture->error) {
        apply_appearance(self, &picture->list);
        *picture = (picture_t){ .list = picture->list,
                                .touch = picture->touch,
                                .keyboard = picture->keyboard };
        return true;
    }
    if (!self->live_items.context.live) {
        return false;
    }
    if (drew) {
        skip_item(self, "skipped for now, since its script has failed", "");
    } else {
        skip_item(self, "skipped: ", problem->text);
    }
    picture_clear(picture);
    return true;
}

static void retry_scripts(show_source_t *self)
{
    if (self->now_us < self->next_retry_us) {
        return;
    }
    self->next_retry_us = self->now_us + RETRY_INTERVAL_US;
    const show_t *show = self->drawings->show;
    for (size_t i = 0; i < show->item_count; i++) {
        if (live_items_is_mended(&self->live_items, i, self->now_us)) {
            self->drawings->broken[i] = false;
            report(&self->drawings->news, "%s:%d: %s runs again, and is back in the playlist",
                   show->path, show->items[i].line, item_script(&show->items[i]));
        }
    }
}

static bool draw_while_open(show_source_t *self, int64_t step_us, picture_t *picture,
                            problem_t *problem)
{
    follow_remote(self);
    if (self->now_us < self->frame_ends_us) {
        live_items_button_pressed(&self->live_items, NULL);
        display_list_append(&picture->list, &self->remote.frame);
        appearance_apply(&picture->list, self->remote.settings.appearance, FADE_DIM, 1);
        return true;
    }
    move_playlist(self, step_us);
    if (!self->playlist.current) {
        return true;
    }
    return draw_item(self, step_us, picture, problem);
}

// Whatever is asked of a closed show is forgotten, and it opens with its first item.
static void stay_closed(show_source_t *self)
{
    live_items_button_pressed(&self->live_items, NULL);
    self->playlist.current = NULL;
    show_films_follow(&self->films, &self->playlist);
    self->frame_ends_us = 0;
}

static const char *item_label(const item_t *item)
{
    if (*item->name) {
        return item->name;
    }
    if (item->file || item->script) {
        return item->file ? item->file : item->script;
    }
    if (item->listens) {
        return "stream";
    }
    return item->text ? "text" : item->game.game;
}

static void tell_changes(show_source_t *self)
{
    const reporter_t *log = &self->drawings->routine;
    const item_t *item = self->playlist.current;
    if (self->told_visitor != has_visitor(self)) {
        self->told_visitor = !self->told_visitor;
        report(log, "%s", self->told_visitor ? "a visitor is playing" : "the visitor has left");
    }
    if (item && self->told_turns != self->playlist.turns) {
        self->told_turns = self->playlist.turns;
        report(log, "item %zu: %s", current_index(self) + 1, item_label(item));
    }
    if (self->told_blackout != self->remote.settings.blackout) {
        self->told_blackout = !self->told_blackout;
        report(log, "blackout %s", self->told_blackout ? "on" : "off");
    }
}

static bool draw(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    show_source_t *self = source;
    const int64_t now_us = llround(time_s * US_PER_S), step_us = now_us - self->now_us;
    self->now_us = now_us;
    if (now_us >= self->length_us) {
        picture->ended = true;
        return true;
    }
    if (self->listener) {
        osc_listener_take(self->listener, &self->remote);
    }
    show_drawings_update(self->drawings);
    live_items_take_remote(&self->live_items, &self->remote);
    retry_scripts(self);
    if (!check_hours(self)) {
        stay_closed(self);
    } else if (!draw_while_open(self, step_us, picture, problem)) {
        return false;
    }
    if (self->remote.settings.blackout) {
        display_list_clear(&picture->list);
    }
    tell_changes(self);
    self->remote.events = (remote_events_t){ 0 };
    self->started = true;
    return true;
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    (void)keep, (void)problem;
    show_source_t *self = source;
    osc_listener_close(self->listener);
    file_watch_stop(self->drawings->files);
    show_films_close(&self->films);
    live_items_close(&self->live_items);
    display_list_free(&self->remote.frame);
    return true;
}

// One picture serves every rig, so it has to suit the most demanding. `context` gets a laser's rig
// if there is one.
static void suit_rigs(show_source_t *self, const show_t *show, source_context_t *context)
{
    bool all_dim = true;
    for (size_t i = 0; i < self->output_count; i++) {
        const rig_t *rig = &self->outputs[i].rig;
        all_dim &= rig_blanks(rig);
        if (rig_traits(rig)->hazardous) {
            context->rig = rig;
        }
    }
    const bool any_laser = rig_traits(context->rig)->hazardous;
    const int64_t usual_timeout_us = any_laser ? LASER_FRAME_TIMEOUT_US : FOREVER_US;
    self->frame_timeout_us = show->frame_timeout_us ? show->frame_timeout_us : usual_timeout_us;
    self->auto_fade = all_dim ? FADE_DIM : FADE_DRAW;
}

static bool start_threads(show_source_t *self, const source_context_t *context, problem_t *problem)
{
    if (!context->live) {
        return true;
    }
    const show_t *show = self->drawings->show;
    if (show->osc.on) {
        self->listener = osc_listener_open(show, context->rig, self->drawings->news, problem);
        if (!self->listener) {
            return false;
        }
    }
    return file_watch_start(self->drawings->files, problem);
}

bool show_source_open(source_t *source, void *argument, const source_context_t *context,
                      problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    show_source_t *self = argument;
    const show_t *show = self->drawings->show;
    self->length_us = context->one_pass ? playlist_length_us(show) : FOREVER_US;
    self->remote = REMOTE_AT_REST;
    self->playlist = (playlist_t){ .items = show->items,
                                   .count = show->item_count,
                                   .broken = self->drawings->broken };
    source_context_t for_items = *context;
    suit_rigs(self, show, &for_items);
    wall_clock_load_zone();
    if (!live_items_open(&self->live_items, show, &for_items, problem) ||
        !show_films_open(&self->films, self->drawings, &self->live_items.context, problem) ||
        !start_threads(self, context, problem)) {
        close_source(self, false, problem);
        return false;
    }
    *source = (source_t){ .ops = &OPS, .self = self, .shows_keymap = show_is_playable(show) };
    if (self->length_us < FOREVER_US) {
        source->length_s = (double)self->length_us / US_PER_S;
    }
    return true;
}
