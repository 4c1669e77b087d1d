#include "output/audio/capture.h"

#include <stdlib.h>

#include "base/clock.h"

static const double LATENCY_S = 0.04, PATIENCE_S = 5, POLL_S = 0.002;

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

bool capture_open(capture_t *capture, const char *device, uint32_t rate_hz,
                  const reporter_t *reporter, problem_t *problem)
{
    static const audio_client_t CLIENT = { .record = record, .release = release };
    *capture = (capture_t){ 0 };
    ring_t *ring = malloc(sizeof *ring);
    if (!ring || !ring_init(ring, rate_hz, sizeof(float[CAPTURE_CHANNELS]))) {
        free(ring);
        return FAIL(problem, "out of memory for the audio input");
    }
    const audio_stream_desc_t desc = {
        .device = device,
        .purpose = "audio input",
        .format = { AUDIO_INPUT, CAPTURE_CHANNELS, rate_hz, LATENCY_S },
        .client = &CLIENT,
        .self = ring,
        .reporter = *reporter,
    };
    capture->stream = audio_stream_open(&desc, problem);
    capture->ring = capture->stream ? ring : NULL;
    return capture->stream != NULL;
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

void capture_close(capture_t *capture)
{
    audio_stream_close(capture->stream);
    *capture = (capture_t){ 0 };
}
