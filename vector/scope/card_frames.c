#include "vector/scope/card_frames.h"

#include <stdlib.h>

#include "vector/scope/retouch.h"

// A frame is fitted to the end of the one before, so only the second of a picture can be kept.
enum { TRACES_TO_SETTLE = 2 };

// The most work, as polish.h counts it, for a refresh, for a sample and for a second of signal.
static const float REFRESH_WORK = 1.5e6f, SAMPLE_WORK = 1600, SECOND_WORK = 8e7f;

// A picture that has just been routed and traced gets the work that is left, if that is enough.
static const float TRACING_SAMPLE_WORK = 600;
enum { LEAST_FIRST_STEPS = 2 };

// Samples at each end of a span that retouching leaves alone, since they shape a jump.
enum { JUMP_SAMPLES = 2 };

// How far a kept frame's lap may be pushed to follow the centring, and how far past the lap the
// beam may swing. Both are in display-list coordinates.
static const float MOST_BULGE = 0.04f, LAP_OVERSHOOT = 0.1f;

bool card_frames_init(card_frames_t *frames, const rig_t *rig)
{
    const size_t capacity = rig_max_frame_samples(rig);
    *frames = (card_frames_t){ 0 };
    if (!card_tracer_init(&frames->tracer, rig) || !polisher_init(&frames->polisher, capacity) ||
        !array_pool_init(&frames->pool, 2, capacity, JUMP_SAMPLES)) {
        return false;
    }
    frames->traced = array_pool_plane(&frames->pool);
    return true;
}

void card_frames_free(card_frames_t *frames)
{
    card_tracer_free(&frames->tracer);
    polisher_free(&frames->polisher);
    array_pool_free(&frames->pool);
}

void card_frames_adjust(card_frames_t *frames, const rig_t *rig)
{
    equaliser_design(&frames->equaliser, rig);
    card_fit_set_filter(&frames->tracer.fit, &frames->equaliser);
}

void card_frames_new_picture(card_frames_t *frames, bool on_screen)
{
    frames->traced_alike = 0;
    frames->may_polish = on_screen;
}

static size_t refresh_work(const rig_t *rig, size_t count)
{
    const float per_sample = fminf(SAMPLE_WORK, SECOND_WORK / (float)rig->rate_hz);
    return (size_t)fminf(REFRESH_WORK, per_sample * (float)count);
}

static void start_polishing(card_frames_t *frames, const rig_t *rig, centring_t centring)
{
    point_t a = rig_from_device(rig, (point_t){ -1, -1 });
    point_t b = rig_from_device(rig, (point_t){ 1, 1 });
    if (centring.reach > 0) {
        // The rest of the card's range is for undoing its coupling.
        b = (point_t){ centring.reach + LAP_OVERSHOOT, centring.reach + LAP_OVERSHOOT };
        a = point_scale(b, -1);
    }
    const polish_desc_t desc = { .samples = frames->tracer.fit.samples,
                                 .count = frames->traced_count,
                                 .repeats = frames->traced_alike == TRACES_TO_SETTLE,
                                 .low = { fminf(a.x, b.x), fminf(a.y, b.y) },
                                 .high = { fmaxf(a.x, b.x), fmaxf(a.y, b.y) } };
    polish_start(&frames->polisher, &frames->tracer.timeline, &desc);
    frames->polishing = true;
}

// With a Z input the fit leaves too little error to see.
static bool polish_traced(card_frames_t *frames, const rig_t *rig, centring_t centring)
{
    frames->polishing = false;
    if (!frames->may_polish || rig_blanks(rig)) {
        return true;
    }
    const size_t count = frames->traced_count, work = refresh_work(rig, count);
    const size_t step = polish_step_work(&frames->equaliser, &frames->tracer.timeline, count);
    const size_t spent = (size_t)(TRACING_SAMPLE_WORK * (float)count) + step / 2;
    const bool now = spent + LEAST_FIRST_STEPS * step <= work;
    const bool later = frames->traced_alike == TRACES_TO_SETTLE && step <= work;
    if (now || later) {
        start_polishing(frames, rig, centring);
    }
    if (!now) {
        return true;
    }
    return polish_improve(&frames->polisher, &frames->equaliser, work - spent);
}

static bool trace_frame(card_frames_t *frames, const rig_t *rig, const route_t *route,
                        centring_t centring, size_t count)
{
    const plane_t samples = frames->tracer.fit.samples;
    if (!card_trace(&frames->tracer, rig, route, centring, count)) {
        return false;
    }
    if (frames->traced_alike < TRACES_TO_SETTLE) {
        frames->traced_alike++;
    }
    frames->traced_count = count;
    frames->traced_for_mean = centring.mean;
    plane_copy(frames->traced, samples, 0, (ptrdiff_t)count);
    if (!polish_traced(frames, rig, centring)) {
        return false;
    }
    if (frames->polishing) {
        // The first steps all but always gain, so the last of them is played without measuring it.
        plane_copy(samples, frames->polisher.descent.trial, 0, (ptrdiff_t)count);
    }
    return true;
}

static span_t inner_lap(const card_frames_t *frames)
{
    return span_shrunk(timeline_lap(&frames->tracer.timeline), JUMP_SAMPLES);
}

static span_t inner_run(const card_frames_t *frames)
{
    return span_shrunk(timeline_longest_run(&frames->tracer.timeline), JUMP_SAMPLES);
}

// A fixed refresh that does not divide the rate has frames of two lengths. Z would not follow.
static bool can_take_length(const card_frames_t *frames, const rig_t *rig, size_t count)
{
    const ptrdiff_t added = (ptrdiff_t)count - (ptrdiff_t)frames->traced_count;
    return added == 0 ||
           (labs(added) == 1 && !rig_blanks(rig) && span_length(inner_run(frames)) > 1);
}

static bool can_take_mean(const card_frames_t *frames, centring_t centring)
{
    if (centring.reach == 0) {
        return true;
    }
    const span_t lap = inner_lap(frames);
    const point_t change = point_sub(centring.mean, frames->traced_for_mean);
    const point_t missing = point_scale(change, (float)frames->traced_count);
    return span_length(lap) > 1 && point_length(retouch_bulge(lap, missing)) < MOST_BULGE;
}

// Gives a kept frame the mean that tracing it again would.
static void keep_centred(card_frames_t *frames, centring_t centring, size_t count)
{
    const plane_t samples = frames->tracer.fit.samples;
    const point_t traced_mean = plane_mean(frames->traced, (ptrdiff_t)frames->traced_count);
    const point_t mean = point_add(traced_mean, point_sub(centring.mean, frames->traced_for_mean));
    const point_t error = point_sub(mean, plane_mean(samples, (ptrdiff_t)count));
    retouch_sum(samples, inner_lap(frames), point_scale(error, (float)count));
}

static bool keep_frame(card_frames_t *frames, const rig_t *rig, centring_t centring, size_t count)
{
    if (frames->polishing &&
        !polish_improve(&frames->polisher, &frames->equaliser, refresh_work(rig, count))) {
        return false;
    }
    const plane_t samples = frames->tracer.fit.samples;
    const plane_t best = frames->polishing ? frames->polisher.descent.best : frames->traced;
    if (count == frames->traced_count) {
        plane_copy(samples, best, 0, (ptrdiff_t)count);
    } else {
        retouch_length(samples, (ptrdiff_t)count, best, (ptrdiff_t)frames->traced_count,
                       inner_run(frames));
    }
    if (centring.reach > 0) {
        keep_centred(frames, centring, count);
    }
    return true;
}

bool card_frames_next(card_frames_t *frames, const rig_t *rig, const route_t *route,
                      centring_t centring, beam_sample_t *samples, size_t count)
{
    const bool keeps = frames->traced_alike == TRACES_TO_SETTLE &&
                       can_take_length(frames, rig, count) && can_take_mean(frames, centring);
    const bool made = keeps ? keep_frame(frames, rig, centring, count)
                            : trace_frame(frames, rig, route, centring, count);
    if (made) {
        card_tracer_play(&frames->tracer, samples, count);
    }
    return made;
}
