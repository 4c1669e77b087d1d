#include "engine/loop.h"

#include "base/clock.h"

static const double DEVICE_POLL_S = 0.001, CLOCK_POLL_S = 0.005;

// With no device to pace it, a live run that falls this far behind skips the wait, not the play.
static const double MAX_LAG_S = 0.25;

typedef struct {
    double start_s; // the system clock's reading at signal time 0
    double now_s;   // the source's time, which is that of the pipeline that is furthest on
    picture_t picture;
    size_t lost_announced;
    bool guard_announced[GUARD_REASON_COUNT];
} progress_t;

static bool pipeline_is_ready(const beam_loop_t *loop, const pipeline_t *pipeline,
                              progress_t *progress)
{
    if (pipeline_is_full(pipeline)) {
        return false;
    }
    if (pipeline->device.ops) {
        return pipeline->device.ops->status(pipeline->device.self).hungry;
    }
    const double lag_s = clock_now_s() - progress->start_s - pipeline_time_s(pipeline);
    if (lag_s > MAX_LAG_S) {
        progress->start_s += lag_s;
    }
    return !loop->live || lag_s >= 0;
}

// Live pipelines take turns, so that one that is always hungry cannot starve the others. Files go
// in the order of their signal time, which makes a run repeatable.
static pipeline_t *next_pipeline(const beam_loop_t *loop, size_t *turn, progress_t *progress)
{
    pipeline_t *chosen = NULL;
    for (size_t i = 1; i <= loop->pipeline_count && !(chosen && loop->live); i++) {
        pipeline_t *pipeline = &loop->pipelines[(*turn + i) % loop->pipeline_count];
        if (pipeline_is_ready(loop, pipeline, progress) &&
            (!chosen || pipeline_time_s(pipeline) < pipeline_time_s(chosen))) {
            chosen = pipeline;
        }
    }
    *turn = chosen ? (size_t)(chosen - loop->pipelines) : *turn;
    return chosen;
}

static const guard_t *guard_of(const pipeline_t *pipeline)
{
    return pipeline->sink_count ? &pipeline->sink_guard : &pipeline->device_guard;
}

// Says it once, and again only when a picture loses far more.
static void announce_losses(const beam_loop_t *loop, const pipeline_t *pipeline, const plan_t *plan,
                            progress_t *progress)
{
    const size_t lost = plan->dropped_segments + plan->merged_segments;
    if (loop->artwork && (plan->dropped_segments > 0 || plan->simplified_by > LOSSLESS_MOVE) &&
        lost > 2 * progress->lost_announced) {
        progress->lost_announced = lost;
        report(&pipeline->reporter,
               "too heavy for this rig: of %zu segments, %zu were simplified away (lines moved by "
               "up to %.2f%% of the width) and %zu dropped; `beamcade check` tells more",
               progress->picture.list.count, plan->merged_segments, 50 * plan->simplified_by,
               plan->dropped_segments);
    }
    const guard_t *guard = guard_of(pipeline);
    for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
        if (guard->blanked[reason] > 0 && !progress->guard_announced[reason]) {
            progress->guard_announced[reason] = true;
            report(&pipeline->reporter, "the guard blanked the beam near %.2f %.2f: %s",
                   guard->last_at[reason].x, guard->last_at[reason].y,
                   guard_reason_name((guard_reason_t)reason));
        }
    }
}

// Sums what the devices and guards have counted. Returns how many devices are away.
static size_t tally_pipelines(const beam_loop_t *loop)
{
    stats_t *stats = loop->stats;
    size_t away = 0;
    stats->underruns = stats->guard_blanked_samples = 0;
    for (const pipeline_t *pipeline = loop->pipelines;
         pipeline < loop->pipelines + loop->pipeline_count; pipeline++) {
        if (pipeline->device.ops) {
            const device_status_t device = pipeline->device.ops->status(pipeline->device.self);
            stats->underruns += device.underruns;
            away += !device.connected;
        }
        for (int reason = 0; reason < GUARD_REASON_COUNT; reason++) {
            stats->guard_blanked_samples += guard_of(pipeline)->blanked[reason];
        }
        stats->seconds = fmax(stats->seconds, pipeline_time_s(pipeline));
    }
    return away;
}

static void account(beam_loop_t *loop, const pipeline_t *pipeline, const plan_t *plan,
                    const picture_t *picture)
{
    stats_t *stats = loop->stats;
    const double refresh_hz = pipeline->rig.rate_hz / (double)plan->count;
    stats_add_frame(stats, refresh_hz);
    stats->dropped_segments += plan->dropped_segments;
    stats->merged_segments += plan->merged_segments;
    const size_t away = tally_pipelines(loop);

    mutex_lock(&loop->status_lock);
    loop->status = (beam_status_t){ .time_s = stats->seconds,
                                    .refresh_hz = refresh_hz,
                                    .load = plan->load,
                                    .underruns = stats->underruns,
                                    .dropped_segments = stats->dropped_segments,
                                    .devices_away = away,
                                    .touch = picture->touch };
    mutex_unlock(&loop->status_lock);
}

static bool draw_source(beam_loop_t *loop, const pipeline_t *pipeline, progress_t *progress)
{
    picture_t *picture = &progress->picture;
    display_list_clear(&picture->list);
    *picture = (picture_t){ .list = picture->list };
    progress->now_s = fmax(progress->now_s, pipeline_time_s(pipeline));
    if (!loop->source.ops->draw(loop->source.self, progress->now_s, picture, &loop->problem)) {
        return false;
    }
    return !picture->samples || loop->pipeline_count == 1 ||
           FAIL(&loop->problem, "ready-made samples can go to one live device only");
}

static bool emit(beam_loop_t *loop, pipeline_t *pipeline, progress_t *progress)
{
    plan_t plan;
    const double began_s = clock_now_s();
    if (!pipeline_plan(pipeline, &progress->picture, &plan, &loop->problem)) {
        return false;
    }
    timings_add(&loop->stats->plan, 1000 * (clock_now_s() - began_s));
    if (!pipeline_send(pipeline, &progress->picture, &plan, &loop->problem)) {
        return false;
    }
    announce_losses(loop, pipeline, &plan, progress);
    account(loop, pipeline, &plan, &progress->picture);
    return true;
}

// Returns whether any pipeline still wants samples.
static bool tend_pipelines(beam_loop_t *loop)
{
    bool wanting = false;
    for (size_t i = 0; i < loop->pipeline_count; i++) {
        wanting |= !pipeline_is_full(&loop->pipelines[i]);
    }
    if (loop->interlock) {
        interlock_announce(loop->interlock);
    }
    return wanting;
}

static bool leave_behind(beam_loop_t *loop, pipeline_t *pipeline)
{
    pipeline_blank(pipeline);
    pipeline->samples_wanted = pipeline->samples_sent;
    if (!loop->independent || !tend_pipelines(loop)) {
        return false;
    }
    report(&pipeline->reporter, "this output has stopped: %s", loop->problem.text);
    return true;
}

static bool play(beam_loop_t *loop, progress_t *progress)
{
    size_t turn = loop->pipeline_count - 1;
    const bool by_clock = loop->pipeline_count == 1 && !loop->pipelines[0].device.ops;
    while (!*loop->quit && tend_pipelines(loop)) {
        pipeline_t *pipeline = next_pipeline(loop, &turn, progress);
        if (!pipeline) {
            clock_sleep_s(by_clock ? CLOCK_POLL_S : DEVICE_POLL_S);
            continue;
        }
        if (!draw_source(loop, pipeline, progress)) {
            return false;
        }
        if (progress->picture.ended) {
            break;
        }
        if (!emit(loop, pipeline, progress) && !leave_behind(loop, pipeline)) {
            return false;
        }
    }
    return true;
}

void *beam_loop_run(void *argument)
{
    beam_loop_t *loop = argument;
    progress_t progress = { .start_s = clock_now_s() };
    loop->failed = !play(loop, &progress);
    for (size_t i = 0; i < loop->pipeline_count && (loop->failed || *loop->quit); i++) {
        pipeline_blank(&loop->pipelines[i]);
    }
    tend_pipelines(loop);
    display_list_free(&progress.picture.list);
    loop->finished = true;
    return NULL;
}

beam_status_t beam_loop_status(beam_loop_t *loop)
{
    mutex_lock(&loop->status_lock);
    const beam_status_t status = loop->status;
    mutex_unlock(&loop->status_lock);
    return status;
}
