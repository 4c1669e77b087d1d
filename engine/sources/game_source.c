#include "engine/sources/game_source.h"

#include <stdlib.h>

#include "base/staged_file.h"
#include "engine/play/replay.h"
#include "engine/play/score_saver.h"

// A looping replay runs on for a moment, as its last picture may fall later at another refresh.
enum { REPLAY_TAIL_TICKS = 2 * TICKS_PER_SECOND };

static const double DEFAULT_IDLE_S = 20, LONGEST_IDLE_S = 86400;

// A time that is a whole number of ticks must count as that, however it was rounded.
static const double TICK_ROUNDING = 1e-4;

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
    const source_context_t *context;
    cabinet_t cabinet;
    uint64_t ticks;
    bool ended;
    score_saver_t *saver; // NULL if scores are not kept

    bool replaying;
    replay_t replay;
    replay_cursor_t cursor;
    int tail_ticks;

    bool recording;
    replay_t record;
    staged_file_t record_file;
} game_source_t;

// Returns false if there is no tick to play. A viewer can only leave.
static bool next_replayed(game_source_t *source, tick_input_t *input)
{
    if (either(input->buttons) & BUTTON_BACK) {
        source->ended = true;
        return false;
    }
    if (replay_next(&source->replay, &source->cursor)) {
        *input = source->cursor.input;
        return true;
    }
    source->recording = false;
    source->ended = source->context->one_pass;
    source->tail_ticks++;
    if (source->tail_ticks == REPLAY_TAIL_TICKS) {
        cabinet_start(&source->cabinet, &source->replay.setup);
        source->cursor = (replay_cursor_t){ 0 };
        source->tail_ticks = 0;
        return false;
    }
    *input = (tick_input_t){ 0 };
    return !source->ended;
}

static void post_scores(game_source_t *source)
{
    for (size_t i = 0; i < source->cabinet.new_score_count; i++) {
        score_saver_post(source->saver, source->cabinet.new_scores[i]);
    }
}

// Returns the tick's cues.
static unsigned tick(game_source_t *source)
{
    tick_input_t input = input_feed_next(&source->context->input);
    if (source->replaying && !next_replayed(source, &input)) {
        return 0;
    }
    if (source->recording && !replay_add(&source->record, &input)) {
        source->recording = false;
        report(&source->context->reporter, "%s is full; it will end here, and the game goes on",
               source->record_file.path);
    }
    cabinet_tick(&source->cabinet, &input);
    post_scores(source);
    source->ended = source->cabinet.finished;
    return source->cabinet.cues;
}

static bool draw(void *self, double time_s, picture_t *picture, problem_t *problem)
{
    game_source_t *source = self;
    const uint64_t due = (uint64_t)(time_s * TICKS_PER_SECOND + TICK_ROUNDING);
    unsigned cues = 0;
    for (; source->ticks < due && !source->ended; source->ticks++) {
        cues |= tick(source);
    }
    for (int cue = 0; cue < CUE_COUNT; cue++) {
        if (cues >> cue & 1) {
            sound_play(source->context->sound, EFFECTS[cue]);
        }
    }
    picture->ended = source->ended;
    if (!source->replaying) {
        picture->touch = cabinet_touch_layout(&source->cabinet);
    }
    cabinet_draw(&source->cabinet, &picture->list);
    if (picture->list.overflowed) {
        return FAIL(problem, "there is no memory for the game's picture");
    }
    return true;
}

static bool close_source(void *self, bool keep, problem_t *problem)
{
    game_source_t *source = self;
    if (source->saver) {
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
    replay_free(&source->record);
    replay_free(&source->replay);
    free(source);
    return saved;
}

static bool load_replay(game_source_t *source, const game_desc_t *desc, problem_t *problem)
{
    if (!replay_load(&source->replay, desc->replay_path, problem)) {
        return false;
    }
    source->replaying = true;
    const rule_set_t *held = source->replay.setup.game.rule_set;
    if (held && desc->game &&
        held != rule_set_find(desc->game, desc->rules ? desc->rules : held->name)) {
        return FAIL(problem,
                    "%s is a replay of %s with the rules %s; name those, or no game at all",
                    desc->replay_path, held->type->name, held->name);
    }
    return true;
}

static bool prepare(game_source_t *source, const game_desc_t *desc, cabinet_setup_t *setup,
                    problem_t *problem)
{
    if (desc->replay_path) {
        const bool loaded = load_replay(source, desc, problem);
        *setup = source->replay.setup;
        return loaded;
    }
    const double idle_s = desc->idle_s > 0 ? fmin(desc->idle_s, LONGEST_IDLE_S) : DEFAULT_IDLE_S;
    *setup = (cabinet_setup_t){
        .game = { .rule_set = desc->game ? rule_set_find(desc->game, desc->rules) : NULL,
                  .seed = desc->seed,
                  .players = desc->players,
                  .level = desc->level,
                  .demo = desc->demo },
        .drop_in = desc->drop_in,
        .visit_ticks = (uint32_t)ceil(idle_s * TICKS_PER_SECOND),
    };
    if (source->context->key_names) {
        setup->keys = *source->context->key_names;
    }
    const bool only_pilots = desc->demo && desc->game && !desc->drop_in;
    if (!source->context->live || only_pilots) {
        return true;
    }
    source->saver = score_saver_open(setup->tables, source->context->reporter, problem);
    return source->saver != NULL;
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
    self->context = context;
    self->recording = desc->record_path != NULL;
    if (!prepare(self, desc, &self->record.setup, problem)) {
        close_source(self, false, problem);
        return false;
    }
    cabinet_start(&self->cabinet, &self->record.setup);
    if (self->recording && !staged_file_open(&self->record_file, desc->record_path, problem)) {
        close_source(self, false, problem);
        return false;
    }
    *source = (source_t){ .ops = &OPS, .self = self, .shows_keymap = true };
    return true;
}

bool game_source_has_visitor(const source_t *source)
{
    const game_source_t *self = source->self;
    return cabinet_has_visitor(&self->cabinet);
}
