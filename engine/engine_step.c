#include "base/clock.h"
#include "engine/engine.h"
#include "engine/engine_sound.h"

static const double DEVICE_POLL_S = 0.001, CLOCK_POLL_S = 0.005;

// With no device to pace it, a live run that falls this far behind skips the wait, not the play.
static const double MAX_LAG_S = 0.25;

static bool is_due_by_clock(engine_t *engine, const pipeline_t *pipeline)
{
    const double lag_s = clock_now_s() - engine->start_s - pipeline_time_s(pipeline);
    if (lag_s > MAX_LAG_S) {
        engine->start_s += lag_s;
    }
    return lag_s >= 0;
}

static bool wants_refresh(engine_t *engine, const pipeline_t *pipeline)
{
    const sink_t *device = &pipeline->device;
    if (pipeline_is_full(pipeline)) {
        return false;
    }
    return device->ops ? device->ops->status(device->self).hungry
                       : is_due_by_clock(engine, pipeline);
}

// Looks from `*turn` on, and moves that past the one that it finds.
static pipeline_t *take_turn(engine_t *engine, size_t *turn, bool with_device)
{
    for (; *turn < engine->pipeline_count; (*turn)++) {
        pipeline_t *pipeline = &engine->pipelines[*turn];
        if ((pipeline->device.ops != NULL) == with_device && wants_refresh(engine, pipeline)) {
            (*turn)++;
            return pipeline;
        }
    }
    *turn = 0;
    return NULL;
}

// The devices take turns, so that one that is always hungry cannot starve the others. The pipelines
// without one get a single turn in each round between them, so previews cannot starve a device.
static pipeline_t *next_live_pipeline(engine_t *engine)
{
    pipeline_t *pipeline = NULL;
    // A search that began part of the way through is made again from the start.
    for (int search = 0; search < 2 && !pipeline; search++) {
        pipeline = take_turn(engine, &engine->device_turn, true);
        if (!pipeline) {
            pipeline = take_turn(engine, &engine->turn, false);
        }
    }
    return pipeline;
}

// Files go in the order of their signal time, which makes a run repeatable. One is not full.
static pipeline_t *earliest_pipeline(engine_t *engine)
{
    pipeline_t *earliest = NULL;
    for (size_t i = 0; i < engine->pipeline_count; i++) {
        pipeline_t *pipeline = &engine->pipelines[(engine->turn + i) % engine->pipeline_count];
        if (pipeline_is_full(pipeline)) {
            continue;
        }
        if (!earliest || pipeline_time_s(pipeline) < pipeline_time_s(earliest)) {
            earliest = pipeline;
        }
    }
    engine->turn = (size_t)(earliest - engine->pipelines) + 1;
    return earliest;
}

static pipeline_t *next_pipeline(engine_t *engine)
{
    if (engine->live) {
        return next_live_pipeline(engine);
    }
    return earliest_pipeline(engine);
}

static bool all_are_full(const engine_t *engine)
{
    for (size_t i = 0; i < engine->pipeline_count; i++) {
        if (!pipeline_is_full(&engine->pipelines[i])) {
            return false;
        }
    }
    return true;
}

// Says it once, and again only when a picture loses far more.
static void report_overload(engine_t *engine)
{
    const plan_t *plan = &engine->last.plan;
    const size_t lost = plan->dropped_segments + plan->merged_segments;
    const bool shows = plan->dropped_segments > 0 || plan->simplified_by > LOSSLESS_MOVE;
    if (engine->desc.source.artwork && shows && lost > 2 * engine->told_lost_segments) {
        engine->told_lost_segments = lost;
        report(&engine->last.pipeline->reporter,
               "too heavy for this rig: of %zu segments, %zu were simplified away (lines moved by "
               "up to %.2f%% of the width) and %zu dropped; `beamcade check` tells more",
               engine->last.picture.list.count, plan->merged_segments, 50 * plan->simplified_by,
               plan->dropped_segments);
    }
}

static void report_guard(engine_t *engine)
{
    const guard_t *guard = pipeline_guard(engine->last.pipeline);
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        if (guard->blanked[reason] > 0 && !engine->told_guard[reason]) {
            engine->told_guard[reason] = true;
            report(&engine->last.pipeline->reporter,
                   "the guard blanked the beam near %.2f %.2f: %s", guard->last_at[reason].x,
                   guard->last_at[reason].y, guard_reason_name((guard_reason_t)reason));
        }
    }
}

// Sums what the devices and guards have counted.
static stats_totals_t sum_pipelines(const engine_t *engine)
{
    stats_totals_t totals = { 0 };
    for (size_t i = 0; i < engine->pipeline_count; i++) {
        const pipeline_t *pipeline = &engine->pipelines[i];
        if (pipeline->device.ops) {
            const device_status_t device = pipeline->device.ops->status(pipeline->device.self);
            totals.underruns += device.underruns;
            totals.devices_away += !device.connected;
        }
        for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
            totals.guard_blanked_samples += pipeline_guard(pipeline)->blanked[reason];
        }
        totals.seconds = fmax(totals.seconds, pipeline_time_s(pipeline));
        totals.longest_refresh_s = fmax(totals.longest_refresh_s, pipeline->last_refresh_s);
        totals.highest_load = fmax(totals.highest_load, pipeline->last_load);
    }
    return totals;
}

static void count_frame(engine_t *engine, double plan_ms)
{
    const engine_frame_t *last = &engine->last;
    const stats_totals_t totals = sum_pipelines(engine);
    mutex_lock(&engine->lock);
    stats_add_frame(&engine->stats, &last->plan, last->pipeline->rig.rate_hz, plan_ms);
    engine->stats.totals = totals;
    engine->touch = last->picture.touch;
    engine->keyboard = last->picture.keyboard;
    problem_set(&engine->source_error, "%s", last->picture.error ? last->picture.error->text : "");
    mutex_unlock(&engine->lock);
}

static void count_score(engine_t *engine, const picture_t *picture)
{
    if (picture->has_score) {
        mutex_lock(&engine->lock);
        engine->stats.has_score = true;
        engine->stats.score = picture->score;
        mutex_unlock(&engine->lock);
    }
}

// Each rig's last refresh starts at another time, so a game is played on to the end of the signal.
// It stops a tick short, or a replay of it would have a refresh more.
static void play_to_end(engine_t *engine)
{
    if (engine->live || !engine->last.picture.has_score) {
        return;
    }
    const double end_s = sum_pipelines(engine).seconds - 1.0 / TICKS_PER_SECOND;
    picture_t picture = { 0 };
    problem_t problem;
    if (engine->source.ops->draw(engine->source.self, fmax(engine->source_s, end_s), &picture,
                                 &problem)) {
        count_score(engine, &picture);
    } else {
        engine_fail(engine, &problem);
    }
    display_list_free(&picture.list);
}

static void note_output_status(engine_t *engine)
{
    _Static_assert((int)MAX_PIPELINES <= (int)OUTPUT_STATUS_MAX_DEVICES, "each device has a place");
    output_status_t *status = &engine->output_status;
    status->arming = "no laser";
    if (engine->interlock) {
        status->arming = laser_state_word(interlock_state(engine->interlock));
    }
    status->device_count = 0;
    for (size_t i = 0; i < engine->pipeline_count; i++) {
        if (engine->pipelines[i].device.ops) {
            status->devices[status->device_count++] =
                pipeline_device_summary(&engine->pipelines[i]);
        }
    }
}

static bool draw_source(engine_t *engine, const pipeline_t *pipeline, problem_t *problem)
{
    picture_t *picture = &engine->last.picture;
    picture_clear(picture);
    note_output_status(engine);
    engine->source_s = fmax(engine->source_s, pipeline_time_s(pipeline));
    if (!engine_sound_record(engine, engine->source_s, false, problem) ||
        !engine->source.ops->draw(engine->source.self, engine->source_s, picture, problem)) {
        return false;
    }
    engine_sound_follow(engine, pipeline);
    count_score(engine, picture);
    if (picture->samples && engine->pipeline_count > 1) {
        return FAIL(problem, "ready-made samples can go to one live device only");
    }
    return true;
}

static bool plan_and_send(engine_t *engine, pipeline_t *pipeline, problem_t *problem)
{
    engine_frame_t *last = &engine->last;
    last->pipeline = pipeline;
    last->start_s = pipeline_time_s(pipeline);
    const double began_s = clock_now_s();
    if (!pipeline_plan(pipeline, &last->picture, &last->plan, problem)) {
        return false;
    }
    const double plan_ms = 1000 * (clock_now_s() - began_s);
    if (!pipeline_send(pipeline, &last->picture, &last->plan, &last->frame, problem)) {
        return false;
    }
    if (!engine->desc.findings) {
        report_overload(engine);
        report_guard(engine);
    }
    count_frame(engine, plan_ms);
    return true;
}

// Stops a pipeline that has failed. Returns whether the others go on.
static bool go_on_without(engine_t *engine, pipeline_t *pipeline, const problem_t *problem)
{
    pipeline_blank(pipeline);
    pipeline->samples_wanted = pipeline->samples_sent;
    if (!engine->live || !engine->desc.unattended || all_are_full(engine)) {
        return false;
    }
    report(&pipeline->reporter, "this output has stopped: %s", problem->text);
    return true;
}

static engine_step_t take_step(engine_t *engine)
{
    if (engine->quit) {
        return ENGINE_ENDED;
    }
    if (all_are_full(engine)) {
        play_to_end(engine);
        return ENGINE_ENDED;
    }
    pipeline_t *pipeline = next_pipeline(engine);
    if (!pipeline) {
        return ENGINE_WAITING;
    }
    problem_t problem;
    if (!draw_source(engine, pipeline, &problem)) {
        engine_fail(engine, &problem);
        return ENGINE_ENDED;
    }
    if (engine->last.picture.ended) {
        return ENGINE_ENDED;
    }
    if (plan_and_send(engine, pipeline, &problem)) {
        return ENGINE_DREW;
    }
    if (go_on_without(engine, pipeline, &problem)) {
        return ENGINE_WAITING;
    }
    engine_fail(engine, &problem);
    return ENGINE_ENDED;
}

// A paused terminal holds this up, so it is done by the one thread whose stall ends dark.
static void report_arming(engine_t *engine)
{
    if (engine->interlock) {
        interlock_announce(engine->interlock);
    }
}

void engine_end(engine_t *engine)
{
    if (engine->failures.any || engine->quit) {
        for (size_t i = 0; i < engine->pipeline_count; i++) {
            pipeline_blank(&engine->pipelines[i]);
        }
    }
    report_arming(engine);
    engine->ended = true;
}

engine_step_t engine_step(engine_t *engine)
{
    if (engine->ended) {
        return ENGINE_ENDED;
    }
    if (engine->start_s == 0) {
        engine->start_s = clock_now_s();
    }
    if (!engine->quit) {
        report_arming(engine);
    }
    const engine_step_t step = take_step(engine);
    if (step == ENGINE_ENDED) {
        engine_end(engine);
    }
    return step;
}

static void step_to_end(void *argument)
{
    engine_t *engine = argument;
    const bool by_clock = !engine_desc_has_sink(&engine->desc, SINK_DEVICE);
    while (!engine->ended) {
        if (engine_step(engine) == ENGINE_WAITING) {
            clock_sleep_s(by_clock ? CLOCK_POLL_S : DEVICE_POLL_S);
        }
    }
}

bool engine_start(engine_t *engine, problem_t *problem)
{
    if (!thread_start(&engine->beam_thread, "beam", step_to_end, engine, problem)) {
        engine_fail(engine, problem);
        return false;
    }
    return true;
}

bool engine_join(engine_t *engine, problem_t *problem)
{
    thread_join(&engine->beam_thread);
    if (engine->display_lost) {
        engine_fail(engine, &(problem_t){ "the display has gone away" });
        engine->display_lost = false;
    }
    if (engine->failures.any) {
        *problem = engine->failures.first;
        return false;
    }
    return true;
}

stats_t engine_stats(engine_t *engine)
{
    mutex_lock(&engine->lock);
    const stats_t stats = engine->stats;
    mutex_unlock(&engine->lock);
    return stats;
}

touch_layout_t engine_touch_layout(engine_t *engine)
{
    mutex_lock(&engine->lock);
    const touch_layout_t touch = engine->touch;
    mutex_unlock(&engine->lock);
    return touch;
}

keyboard_t engine_keyboard(engine_t *engine)
{
    mutex_lock(&engine->lock);
    const keyboard_t keyboard = engine->keyboard;
    mutex_unlock(&engine->lock);
    return keyboard;
}

problem_t engine_source_error(engine_t *engine)
{
    mutex_lock(&engine->lock);
    const problem_t error = engine->source_error;
    mutex_unlock(&engine->lock);
    return error;
}

void engine_add_render_time(engine_t *engine, double duration_ms)
{
    mutex_lock(&engine->lock);
    timings_add(&engine->stats.render, duration_ms);
    mutex_unlock(&engine->lock);
}
