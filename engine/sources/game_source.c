#include "engine/sources/game_source.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/staged_file.h"
#include "engine/play/replay.h"
#include "engine/play/score_saver.h"
#include "engine/sources/background_source.h"
#include "engine/sources/frame_time.h"
#include "engine/sources/game_setup.h"
#include "engine/sources/replay_viewer.h"
#include "engine/sources/rig_art.h"
#include "engine/sources/script_games.h"

// A looping replay runs on for a moment, as its last picture may fall later at another refresh.
enum { REPLAY_TAIL_TICKS = 2 * TICKS_PER_SECOND };

// Of each refresh, so that winding never holds up the beam.
static const double WINDING_S = 0.0025;

static const effect_t EFFECTS[CUE_COUNT] = {
    [CUE_SHOT] = EFFECT_SHOT,
    [CUE_ENEMY_SHOT] = EFFECT_ENEMY_SHOT,
    [CUE_BANG_SMALL] = EFFECT_EXPLOSION_SMALL,
    [CUE_BANG_MEDIUM] = EFFECT_EXPLOSION_MEDIUM,
    [CUE_BANG_LARGE] = EFFECT_EXPLOSION_LARGE,
    [CUE_BEAT_LOW] = EFFECT_BEAT_LOW,
    [CUE_BEAT_HIGH] = EFFECT_BEAT_HIGH,
    [CUE_HYPERSPACE] = EFFECT_HYPERSPACE,
    [CUE_REWARD] = EFFECT_EXTRA_LIFE,
    [CUE_BLIP] = EFFECT_BLIP,
    [CUE_THRUST] = EFFECT_THRUST,
    [CUE_SAUCER_LARGE] = EFFECT_SAUCER_LARGE,
    [CUE_SAUCER_SMALL] = EFFECT_SAUCER_SMALL,
};

typedef struct {
    source_context_t context;
    script_games_t scripts;
    cabinet_t cabinet;
    art_t art;
    uint64_t ticks;
    unsigned restarts;
    bool started, ended;
    score_saver_t *saver; // NULL if scores are not kept

    bool replaying;
    replay_t replay;
    replay_viewer_t viewer;

    bool recording;
    replay_t record;
    staged_file_t record_file;
} game_source_t;

static void restart_replay(game_source_t *source)
{
    problem_t problem;
    if (!script_entries_are_unchanged(&source->scripts.entries, &problem)) {
        report(&source->context.reporter, "the replay cannot start again: %s", problem.text);
        source->ended = true;
        return;
    }
    cabinet_start(&source->cabinet, &source->replay.setup);
    replay_viewer_restart(&source->viewer);
    if (source->recording) {
        replay_rewind(&source->record, &source->replay.setup);
    }
}

// Returns false if there is no tick to play.
static bool next_replayed(game_source_t *source, tick_input_t *input)
{
    replay_viewer_t *viewer = &source->viewer;
    if (replay_viewer_next(viewer, input)) {
        return true;
    }
    source->recording = false;
    source->ended = source->context.one_pass;
    if (viewer->place_ticks == viewer->length_ticks + REPLAY_TAIL_TICKS) {
        restart_replay(source);
        return false;
    }
    return !source->ended;
}

static void post_scores(game_source_t *source)
{
    for (size_t i = 0; i < source->cabinet.new_score_count; i++) {
        score_saver_post(source->saver, source->cabinet.new_scores[i]);
    }
}

static const script_player_t *failed_script(const game_source_t *source)
{
    const script_player_t *player = script_player_of(cabinet_game_shown(&source->cabinet));
    return player && player->failed ? player : NULL;
}

// The attract mode passes a broken script over, unless it has nothing else to show.
static bool is_passed_over(const game_source_t *source)
{
    const cabinet_t *cabinet = &source->cabinet;
    return source->context.live && cabinet_game_shown(cabinet) == &cabinet->attraction &&
           cabinet->setup.lineup.count > 1;
}

static void end_recording(game_source_t *source, const char *cause)
{
    source->recording = false;
    report(&source->context.reporter, "%s will end here, since %s", source->record_file.path,
           cause);
}

// The cabinet stands still until the script is saved, or the player goes back.
static void tick_after_error(game_source_t *source, const tick_input_t *input)
{
    if ((either(input->buttons) & BUTTON_BACK) || is_passed_over(source)) {
        cabinet_drop_game(&source->cabinet, input);
        post_scores(source);
        source->ended = source->cabinet.finished;
    }
}

static void play(game_source_t *source, const tick_input_t *input)
{
    if (source->recording && !replay_add(&source->record, input)) {
        end_recording(source, "it is full; the game goes on");
    }
    cabinet_tick(&source->cabinet, input);
    post_scores(source);
    source->ended = source->cabinet.finished;
}

// Returns whether it played one.
static bool tick_replay(game_source_t *source, const tick_input_t *viewers_input)
{
    replay_viewer_t *viewer = &source->viewer;
    source->ended = !replay_viewer_obey(viewer, viewers_input);
    tick_input_t input;
    if (source->ended || viewer->paused || viewer->winding || failed_script(source) ||
        !next_replayed(source, &input)) {
        return false;
    }
    play(source, &input);
    return true;
}

static void wind_replay(game_source_t *source)
{
    replay_viewer_t *viewer = &source->viewer;
    if (viewer->goal_ticks < viewer->place_ticks) {
        restart_replay(source);
    }
    const double end_s = clock_now_s() + WINDING_S;
    do {
        tick_input_t input;
        viewer->winding = viewer->place_ticks < viewer->goal_ticks && !failed_script(source);
        if (viewer->winding && next_replayed(source, &input)) {
            play(source, &input);
        }
    } while (viewer->winding && !source->ended && clock_now_s() < end_s);
}

// Returns the tick's cues.
static unsigned tick(game_source_t *source)
{
    const tick_input_t input = input_feed_next(&source->context.input);
    if (failed_script(source) && source->recording && source->context.live) {
        end_recording(source, "a script has failed");
    }
    if (source->replaying && !tick_replay(source, &input)) {
        return 0;
    }
    if (!source->replaying && failed_script(source)) {
        tick_after_error(source, &input);
        return 0;
    }
    if (!source->replaying) {
        play(source, &input);
    }
    const cabinet_t *cabinet = &source->cabinet;
    if (cabinet->cues & CUES_OF_ITS_OWN) {
        script_player_sound(script_player_of(&cabinet->game));
    }
    return cabinet->cues;
}

static user_settings_t settings_of(const cabinet_setup_t *setup)
{
    user_settings_t user = { .settings = setup->settings, .keys = setup->keys };
    memcpy(user.initials, setup->initials, sizeof user.initials);
    return user;
}

// Rules change through the cabinet's own input alone, since a replay holds nothing else.
static void follow_settings(game_source_t *source)
{
    const user_settings_t now = live_settings_get(source->context.settings);
    cabinet_setup_t *setup = &source->cabinet.setup;
    setup->keys = now.keys;
    for (setting_t setting = 0; setting < SETTING_COUNT; setting++) {
        if (!setting_is_rule(setting)) {
            setup->settings.steps[setting] = now.settings.steps[setting];
        }
    }
}

// Returns their cues.
static unsigned tick_until(game_source_t *source, double time_s)
{
    const bool shares_settings = source->context.settings && !source->replaying;
    if (shares_settings) {
        follow_settings(source);
    }
    const user_settings_t before = settings_of(&source->cabinet.setup);
    unsigned cues = 0;
    for (; source->ticks < ticks_gone_by(time_s) && !source->ended; source->ticks++) {
        cues |= tick(source);
    }
    if (shares_settings && !source->cabinet.setup.drop_in) {
        const user_settings_t after = settings_of(&source->cabinet.setup);
        live_settings_change(source->context.settings, &before, &after);
    }
    if (source->viewer.winding && !source->ended) {
        wind_replay(source);
    }
    return cues;
}

// A replay holds one version of each script, so a recording begins again too.
static void follow_saves(game_source_t *source)
{
    const script_entry_t *saved = script_games_take_saved(&source->scripts);
    if (!saved) {
        return;
    }
    const cabinet_t *cabinet = &source->cabinet;
    const bool is_played =
        cabinet->game.setup.rule_set == &saved->set && !cabinet_is_in_menu(cabinet);
    if (!is_played && !source->record_file.stream) {
        return;
    }
    // Only a game that is being worked on, and is not yet over, earns nothing.
    if (!is_played || cabinet->game.over) {
        cabinet_switch_off(&source->cabinet);
        post_scores(source);
    }
    cabinet_setup_t setup = cabinet->setup;
    setup.titled = false;
    if (is_played) {
        setup.game = cabinet->game.setup;
    }
    if (setup.game.rule_set && setup.game.players > setup.game.rule_set->most_players) {
        setup.game.players = setup.game.rule_set->most_players;
    }
    source->recording = source->record_file.stream != NULL;
    report(&source->context.reporter, "restarting %s%s", saved->path,
           source->recording ? ", and the recording with it" : "");
    replay_rewind(&source->record, &setup);
    cabinet_start(&source->cabinet, &setup);
}

static void follow_restarts(game_source_t *source)
{
    const unsigned restarts = script_restarts(&source->scripts.supplies.options);
    if (restarts != source->restarts && failed_script(source)) {
        cabinet_drop_game(&source->cabinet, &(tick_input_t){ 0 });
        post_scores(source);
    }
    source->restarts = restarts;
}

static void describe(const game_source_t *source, picture_t *picture)
{
    const cabinet_t *cabinet = &source->cabinet;
    if (!source->replaying) {
        picture->touch = cabinet_touch_layout(cabinet);
    }
    // A cabinet that stands still would not answer the quit key.
    if (!source->replaying && !failed_script(source)) {
        picture->keyboard = cabinet_keyboard(cabinet);
    }
    // A real rig has the tube that it has.
    if (rig_traits(source->context.rig)->emulated_only) {
        picture->phosphor = cabinet_phosphor(cabinet);
    }
    picture->has_visitor = cabinet_has_visitor(cabinet);
    picture->has_score = true;
    picture->score = cabinet_last_game(cabinet)->points[0];
}

static bool draw(void *self, double time_s, picture_t *picture, problem_t *problem)
{
    game_source_t *source = self;
    // Not at the opening, since a script may take its time to start.
    if (!source->started) {
        source->started = true;
        source->art = rig_art(source->context.rig);
        cabinet_start(&source->cabinet, &source->record.setup);
    }
    if (source->context.live && !source->replaying) {
        follow_saves(source);
        follow_restarts(source);
    }
    const unsigned cues = tick_until(source, time_s);
    for (int cue = 0; cue < CUE_COUNT; cue++) {
        if (cues >> cue & 1) {
            sound_play(source->context.sound, EFFECTS[cue]);
        }
    }
    describe(source, picture);
    cabinet_draw(&source->cabinet, source->art, &picture->list);
    if (source->viewer.paused) {
        cabinet_move_paused(&picture->list, 0, source->viewer.paused_ticks);
    }
    const script_player_t *failed = failed_script(source);
    if (failed && !is_passed_over(source) && !script_player_show_error(failed, picture, problem)) {
        return false;
    }
    picture->ended = source->ended;
    if (picture->list.overflowed) {
        return FAIL(problem, "there is no memory for the game's picture");
    }
    return true;
}

static bool close_source(void *self, bool keep, problem_t *problem)
{
    game_source_t *source = self;
    if (source->saver && source->started) {
        cabinet_switch_off(&source->cabinet);
        post_scores(source);
    }
    // The saver's thread saves the scores meanwhile, so a file that hangs holds up no other.
    bool saved = true;
    if (keep && source->record_file.stream) {
        replay_write(&source->record, source->record_file.stream);
        saved = staged_file_commit(&source->record_file, problem);
    }
    staged_file_discard(&source->record_file);
    score_saver_close(source->saver);
    script_games_close(&source->scripts);
    replay_free(&source->record);
    replay_free(&source->replay);
    free(source);
    return saved;
}

static bool take_replay(game_source_t *source, const game_desc_t *desc, problem_t *problem)
{
    replay_t *replay = &source->replay;
    if (!game_setup_load_replay(replay, desc, problem)) {
        return false;
    }
    source->replaying = true;
    replay_viewer_init(&source->viewer, replay);
    source->record.setup = replay->setup;
    source->record.params = replay->params;
    source->scripts.entries = replay->scripts;
    replay->scripts.count = 0;
    const script_options_t options = { .params = replay->params };
    return script_games_open(&source->scripts, &options, &source->context, problem);
}

static bool set_up_afresh(game_source_t *source, const game_desc_t *desc, problem_t *problem)
{
    const source_context_t *context = &source->context;
    cabinet_setup_t *setup = &source->record.setup;
    if (!game_setup_make(setup, &source->scripts.entries, desc, context, problem) ||
        !script_games_open(&source->scripts, desc->script, context, problem)) {
        return false;
    }
    source->record.params = source->scripts.supplies.options.params;
    if (!context->live || game_desc_has_only_pilots(desc)) {
        return true;
    }
    source->saver = score_saver_open(setup, context->reporter, problem);
    return source->saver != NULL;
}

static bool prepare(game_source_t *source, const game_desc_t *desc, problem_t *problem)
{
    if (desc->replay_path && !take_replay(source, desc, problem)) {
        return false;
    }
    if (!desc->replay_path && !set_up_afresh(source, desc, problem)) {
        return false;
    }
    source->recording = desc->record_path != NULL;
    if (!source->recording) {
        return true;
    }
    return staged_file_open(&source->record_file, desc->record_path, problem);
}

bool game_source_open(source_t *source, const game_desc_t *desc, const source_context_t *context,
                      problem_t *problem)
{
    static const source_ops_t OPS = { draw, close_source };
    if (!game_desc_check(desc, problem)) {
        return false;
    }
    game_source_t *self = calloc(1, sizeof *self);
    if (!self) {
        return FAIL(problem, "there is no memory for a game");
    }
    self->context = *context;
    source_t opened = { .ops = &OPS, .self = self, .shows_keymap = true };
    bool is_open = prepare(self, desc, problem);
    if (self->replaying) {
        opened.shows_keymap = false;
        opened.help = REPLAY_VIEWER_HELP;
        opened.playhead = &self->viewer.playhead;
        opened.length_s = (double)self->viewer.length_ticks / TICKS_PER_SECOND;
    }
    if (is_open && self->scripts.entries.count > 0) {
        is_open = background_source_wrap(&opened, &self->context, problem);
    }
    if (!is_open) {
        close_source(self, false, problem);
        return false;
    }
    *source = opened;
    return true;
}
