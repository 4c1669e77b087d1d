// draw.c: the library's functions that take lists and give samples.
#include "base/c_locale.h"
#include "base/clock.h"
#include "engine/library/handle.h"
#include "engine/overlay.h"
#include "output/pull_sink.h"

static const double POLL_S = 0.001;
enum { PULL_CHUNK_SAMPLES = 256 };

// For an engine that has ended. It has no error if the user closed the window.
static bool take_failure(beamcade_t *handle)
{
    handle->error = (problem_t){ "" };
    engine_join(&handle->engine, &handle->error);
    return false;
}

static bool draw_one_refresh(beamcade_t *handle)
{
    if (engine_step(&handle->engine) == ENGINE_ENDED) {
        return take_failure(handle);
    }
    return true;
}

static void serve_window(engine_t *engine, window_t *window)
{
    window_take_events(window);
    if (!display_is_lost()) {
        char help[256];
        snprintf(help, sizeof help, "%sQ\tclose the window\n", engine_laser_help(engine));
        engine_present(engine, window, (overlay_t){ .help = help });
    }
    if (display_is_lost()) {
        engine_lose_display(engine);
    }
}

// It waits until the refresh has been counted too, so that the caller's clock moves evenly.
static bool wait_until_drawn(beamcade_t *handle)
{
    engine_t *engine = &handle->engine;
    window_t *window = engine_window(engine);
    for (;;) {
        if (window) {
            serve_window(engine, window);
        }
        if (engine->ended || engine->quit) {
            return take_failure(handle);
        }
        if (engine_stats(engine).totals.seconds > handle->source.taken_at_s) {
            return true;
        }
        clock_sleep_s(POLL_S);
    }
}

bool beamcade_submit(beamcade_t *handle, const beamcade_line_t *lines, size_t count)
{
    if (!handle_check_state(handle, HANDLE_OPEN, __func__)) {
        return false;
    }
    problem_t problem;
    const c_locale_t locale = c_locale_enter();
    const bool sent = submitted_source_send(&handle->source, lines, count, &problem);
    c_locale_leave(locale);
    if (!sent) {
        return FAIL(&handle->error, "%s: %s", __func__, problem.text);
    }
    if (handle->pulled) {
        return true;
    }
    if (handle->engine.live) {
        return handle_call(handle, wait_until_drawn);
    }
    return handle_call_for_files(handle, draw_one_refresh);
}

// What is left of a refresh may have waited for long, so it needs leave to light just as a new one
// does.
static size_t read_samples(beamcade_t *handle, beam_sample_t *samples, size_t count)
{
    pipeline_t *pipeline = &handle->engine.pipelines[0];
    pipeline_blank_unless_armed(pipeline);
    if (list_feed_has_timed_out(&handle->source.feed)) {
        pipeline_blank(pipeline);
    }
    return pull_sink_read(&pipeline->device, samples, count);
}

static bool pull(beamcade_t *handle, beam_sample_t *samples, size_t count)
{
    size_t done = read_samples(handle, samples, count);
    while (done < count) {
        if (!handle_call(handle, draw_one_refresh)) {
            return false;
        }
        done += read_samples(handle, samples + done, count - done);
    }
    return true;
}

static bool check_pull(beamcade_t *handle, const void *buffer, size_t count, const char *function)
{
    if (!handle_check_state(handle, HANDLE_OPEN, function)) {
        return false;
    }
    if (!handle->pulled) {
        return FAIL(&handle->error, "%s is for an engine without sinks", function);
    }
    if (count > 0 && !buffer) {
        return FAIL(&handle->error, "%s: the buffer is NULL, but `count` is %zu", function, count);
    }
    return true;
}

// Each writes `count` samples into the caller's buffer, from its sample number `first` on.
typedef void sample_writer_t(const rig_t *rig, const beam_sample_t *samples, size_t count,
                             void *buffer, size_t first);

static void write_samples(const rig_t *rig, const beam_sample_t *samples, size_t count,
                          void *buffer, size_t first)
{
    (void)rig;
    beamcade_sample_t *out = (beamcade_sample_t *)buffer + first;
    for (size_t i = 0; i < count; i++) {
        const beam_sample_t *s = &samples[i];
        out[i] = (beamcade_sample_t){ clampf(s->at.x, -1, 1), clampf(s->at.y, -1, 1), s->colour.r,
                                      s->colour.g, s->colour.b };
    }
}

static void write_channels(const rig_t *rig, const beam_sample_t *samples, size_t count,
                           void *buffer, size_t first)
{
    rig_encode(rig, samples, count, (float *)buffer + first * rig->channel_count);
}

// After a failure the rest of the buffer is dark, in case the caller plays it all the same.
static bool pull_into(beamcade_t *handle, sample_writer_t *write, void *buffer, size_t count,
                      const char *function)
{
    bool pulled = check_pull(handle, buffer, count, function);
    for (size_t first = 0; buffer && first < count; first += PULL_CHUNK_SAMPLES) {
        beam_sample_t samples[PULL_CHUNK_SAMPLES] = { 0 };
        const size_t left = count - first;
        const size_t chunk = left < PULL_CHUNK_SAMPLES ? left : PULL_CHUNK_SAMPLES;
        if (pulled) {
            pulled = pull(handle, samples, chunk);
        }
        write(&handle->output.rig, samples, chunk, buffer, first);
    }
    return pulled;
}

bool beamcade_pull(beamcade_t *handle, beamcade_sample_t *samples, size_t count)
{
    return pull_into(handle, write_samples, samples, count, __func__);
}

bool beamcade_pull_channels(beamcade_t *handle, float *values, size_t count)
{
    // Without a rig that it has opened for pulling, the size of the buffer is unknown.
    const size_t writable = handle->pulled ? count : 0;
    return pull_into(handle, write_channels, values, writable, __func__);
}
