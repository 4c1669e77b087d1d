#include "output/audio/capture.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

static const double LATENCY_S = 0.04, PATIENCE_S = 5, POLL_S = 0.002;
static const double KEPT_BACKLOG_S = 0.04;

const char *capture_device_in(const char *name)
{
    if (strcmp(name, "audio") == 0) {
        return "";
    }
    const char *device = device_name_in(name);
    return device != name ? device : NULL;
}

static void record(void *self, const float *channels, size_t count, bool glitch)
{
    (void)glitch;
    ring_write(self, channels, count);
}

static void release(void *self)
{
    ring_free(self);
    free(self);
}

static bool open_stream(capture_t *capture, const char *device, uint32_t rate_hz,
                        size_t channel_count, const reporter_t *reporter, problem_t *problem)
{
    static const audio_client_t CLIENT = { .record = record, .release = release };
    *capture = (capture_t){ 0 };
    ring_t *ring = malloc(sizeof *ring);
    if (!ring || !ring_init(ring, rate_hz, channel_count * sizeof(float))) {
        free(ring);
        return FAIL(problem, "out of memory for the audio input");
    }
    const audio_stream_desc_t desc = {
        .device = device,
        .purpose = "audio input",
        .format = { AUDIO_INPUT, channel_count, rate_hz, LATENCY_S },
        .client = &CLIENT,
        .self = ring,
        .reporter = *reporter,
    };
    audio_stream_t *stream = audio_stream_open(&desc, problem);
    if (!stream) {
        return false;
    }
    *capture = (capture_t){ stream, ring, rate_hz, channel_count };
    return true;
}

bool capture_open(capture_t *capture, const char *device, uint32_t rate_hz,
                  const reporter_t *reporter, problem_t *problem)
{
    return open_stream(capture, device, rate_hz, CAPTURE_CHANNELS, reporter, problem);
}

bool capture_open_nearest(capture_t *capture, const char *device, uint32_t rate_hz,
                          bool mono_will_do, const reporter_t *reporter, problem_t *problem)
{
    if (capture_open(capture, device, rate_hz, reporter, problem)) {
        return true;
    }
    if (!host_default_rate(device, AUDIO_INPUT, &rate_hz, problem)) {
        return false;
    }
    if (capture_open(capture, device, rate_hz, reporter, problem)) {
        return true;
    }
    return mono_will_do && open_stream(capture, device, rate_hz, 1, reporter, problem);
}

bool capture_await(const capture_t *capture, size_t count, problem_t *problem)
{
    const double end_s = clock_now_s() + PATIENCE_S;
    while (ring_count(capture->ring) < count) {
        if (clock_now_s() > end_s) {
            return FAIL(problem, "the audio input has sent nothing for %.0f s; check the device",
                        PATIENCE_S);
        }
        clock_sleep_s(POLL_S);
    }
    return true;
}

size_t capture_read(const capture_t *capture, float *values, size_t count)
{
    if (ring_count(capture->ring) < count) {
        return 0;
    }
    return ring_read(capture->ring, values, count);
}

void capture_catch_up(const capture_t *capture, size_t count, double max_backlog_s)
{
    assert(max_backlog_s >= KEPT_BACKLOG_S);
    const size_t backlog = ring_count(capture->ring);
    if (backlog == capture->ring->capacity) {
        // It has been losing what is new, so even its last samples may be long past.
        ring_skip(capture->ring, backlog);
    } else if (backlog > count + (size_t)(max_backlog_s * capture->rate_hz)) {
        ring_skip(capture->ring, backlog - count - (size_t)(KEPT_BACKLOG_S * capture->rate_hz));
    }
}

void capture_close(capture_t *capture)
{
    audio_stream_close(capture->stream);
    *capture = (capture_t){ 0 };
}
