// capture.h: the first two channels of a live input.
#pragma once

#include "base/ring.h"
#include "output/audio/stream.h"

enum { CAPTURE_CHANNELS = 2 };

typedef struct {
    audio_stream_t *stream;
    ring_t *ring; // read it from one thread. It holds a second, and then loses what is new
} capture_t;

// `device` is as for device_list_choose, or NULL for the default.
bool capture_open(capture_t *capture, const char *device, uint32_t rate_hz,
                  const reporter_t *reporter, problem_t *problem);

// Waits until the ring holds `count` samples. Fails if the device gives none for some seconds.
bool capture_await(const capture_t *capture, size_t count, problem_t *problem);

// Harmless on a zeroed capture.
void capture_close(capture_t *capture);
