#include "engine/sources/script_source.h"

#include <stdlib.h>

#include "engine/sources/background_source.h"
#include "engine/sources/findings_log.h"
#include "engine/sources/frame_time.h"
#include "engine/sources/rig_art.h"
#include "engine/sources/script_player.h"
#include "input/inspection.h"
#include "input/script/script_text.h"

// With no cabinet to take over, a game that has ended starts again after this long.
enum { GAME_OVER_TICKS = 3 * TICKS_PER_SECOND };

// A seek plays no more than this many ticks to catch up. The script is still told the right time.
enum { MOST_SKIPPED_TICKS = 10 * 60 * TICKS_PER_SECOND };

typedef struct {
    source_context_t context;
    script_desc_t desc;
    script_supplies_t supplies;
    script_files_t files;
    script_player_t player;
    art_t art;
    double pass_s;

    bool started;
    unsigned restarts, turns_begun;
    uint64_t ticks, first_tick, ticks_over, visit_ends_tick;
    double skipped_s;
    tick_input_t last_input;
    inspection_t inspection;
    double inspected_s;
    findings_t told;
} script_source_t;

static void start(script_source_t *self)
{
    script_files_free(&self->files);
    self->started = true;
    self->first_tick = self->ticks;
    self->ticks_over = 0;
    // Nobody is at the controls of a check, so there the pilot plays.
    const script_start_t start = { .path = self->desc.path,
                                   .files = &self->files,
                                   .seed = self->desc.seed + self->turns_begun,
                                   .players = 1,
                                   .demo = self->context.findings != NULL };
    script_player_start(&self->player, &self->supplies, &start);
}

static void skip(script_source_t *self, double time_s)
{
    const uint64_t ticks = ticks_gone_by(time_s);
    self->skipped_s = time_s;
    for (uint64_t i = 0; i < ticks && i < MOST_SKIPPED_TICKS; i++) {
        if (self->player.failed || source_is_quitting(&self->context)) {
            return;
        }
        script_player_recall_params(&self->player, (double)(i + 1) / TICKS_PER_SECOND);
        script_player_tick(&self->player, &(tick_input_t){ 0 });
    }
}

static void start_if_due(script_source_t *self)
{
    const unsigned restarts = script_restarts(&self->supplies.options);
    const bool is_new_turn =
        self->started && (restarts != self->restarts || self->ticks_over >= GAME_OVER_TICKS);
    double from_s = 0;
    if (restarts != self->restarts) {
        self->restarts = restarts;
        self->visit_ends_tick = 0;
        from_s = self->supplies.options.restart->from_s;
        self->turns_begun = self->supplies.options.restart->variation;
    } else {
        self->turns_begun += is_new_turn;
    }
    const bool was_saved =
        self->context.live && script_files_were_saved(&self->files, self->desc.path);
    if (was_saved) {
        report(&self->context.reporter, "restarting %s", self->desc.path);
    }
    // In a show it has to stay in step with the other layers and the music.
    if (was_saved && self->started && !is_new_turn && self->supplies.options.restart) {
        from_s = self->skipped_s + (double)(self->ticks - self->first_tick) / TICKS_PER_SECOND;
    }
    if (!self->started || is_new_turn || was_saved) {
        start(self);
        music_pass_over(self->supplies.music, true);
        skip(self, from_s);
        music_pass_over(self->supplies.music, false);
    }
}

static void log_findings(script_source_t *self, bool whole)
{
    const findings_t findings = inspection_findings(&self->inspection, whole);
    findings_log(&self->told, &findings, self->desc.path, &self->context);
}

static void inspect(script_source_t *self, const display_list_t *list, double time_s)
{
    const double shortest_s = 1.0 / self->context.rig->refresh_max_hz;
    inspection_add_list(&self->inspection, list, fmax(time_s - self->inspected_s, shortest_s));
    self->inspected_s = time_s;
    log_findings(self, false);
}

// Only a change counts, so that a button that is stuck is no visitor.
static void notice_visitor(script_source_t *self, const tick_input_t *input)
{
    const script_status_t *status = &self->player.script.status;
    const tick_input_t *last = &self->last_input;
    const unsigned changed =
        (input->buttons[0] ^ last->buttons[0]) | (input->buttons[1] ^ last->buttons[1]);
    const bool pointed = input->pointer_down != last->pointer_down ||
                         input->pointer_x != last->pointer_x ||
                         input->pointer_y != last->pointer_y || input->stick_x != last->stick_x ||
                         input->stick_y != last->stick_y;
    if ((changed & (status->buttons_read | status->buttons_read_in_draw)) ||
        (pointed && status->reads_pointer)) {
        self->visit_ends_tick = self->ticks + ticks_gone_by(self->desc.idle_s);
    }
    self->last_input = *input;
}

static bool draw(void *source, double time_s, picture_t *picture, problem_t *problem)
{
    script_source_t *self = source;
    script_player_t *player = &self->player;
    if (self->context.one_pass &&
        frames_gone_by(time_s, 1 / self->pass_s, self->context.rig) >= 1) {
        log_findings(self, true);
        picture->ended = true;
        return true;
    }
    start_if_due(self);
    for (; self->ticks < ticks_gone_by(time_s); self->ticks++) {
        const tick_input_t input = input_feed_next(&self->context.input);
        script_player_tick(player, &input);
        script_player_sound(player);
        // Where the pointer rests is no news, though it may have moved since the last turn.
        if (self->ticks == self->first_tick) {
            self->last_input = input;
        }
        notice_visitor(self, &input);
        self->ticks_over += player->script.status.over && !player->failed;
    }
    const double own_time_s =
        self->skipped_s + fmax(time_s - (double)self->first_tick / TICKS_PER_SECOND, 0);
    picture->reduction = script_player_draw(player, own_time_s, self->art, &picture->list);
    if (player->failed) {
        return script_player_show_error(player, picture, problem);
    }
    const script_status_t *status = &player->script.status;
    picture->touch = script_touch_layout(status->buttons_read | status->buttons_read_in_draw, 1);
    picture->has_visitor = self->ticks < self->visit_ends_tick;
    picture->has_score = status->keeps_score;
    picture->score = status->points[0];
    inspect(self, &picture->list, time_s);
    return true;
}

static bool close_source(void *source, bool keep, problem_t *problem)
{
    (void)problem;
    script_source_t *self = source;
    if (keep && self->inspected_s > 0 && !self->player.failed) {
        log_findings(self, true);
    }
    script_player_stop(&self->player);
    script_supplies_close(&self->supplies);
    script_files_free(&self->files);
    free(self);
    return true;
}

bool script_source_open(source_t *source, const script_desc_t *desc,
                        const source_context_t *context, problem_t *problem)
{
    static const source_ops_t OPS = { .draw = draw, .close = close_source };
    if (!script_text_is_readable(desc->path, problem)) {
        return false;
    }
    script_source_t *self = calloc(1, sizeof *self);
    if (!self) {
        return FAIL(problem, "out of memory");
    }
    self->context = *context;
    self->desc = *desc;
    self->art = rig_art(context->rig);
    self->inspection = inspection_make(context->rig);
    if (!script_supplies_open(&self->supplies, desc->options, &self->context, problem)) {
        close_source(self, false, problem);
        return false;
    }
    const double music_s = self->supplies.music ? music_length_s(self->supplies.music) : 0;
    self->pass_s = music_s > 0 ? music_s : SCRIPT_PASS_S;
    source_t opened = { .ops = &OPS, .self = self, .shows_keymap = true, .length_s = self->pass_s };
    if (!background_source_wrap(&opened, &self->context, problem)) {
        close_source(self, false, problem);
        return false;
    }
    *source = opened;
    return true;
}
