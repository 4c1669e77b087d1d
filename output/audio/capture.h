// capture.h: the first two channels of a live input.
#pragma once

#include "base/ring.h"
#include "output/audio/stream.h"

enum { CAPTURE_CHANNELS = 2 };

typedef struct {
    audio_stream_t *stream;
    ring_t *ring; // read it from one thread. It holds a second, and then loses what is new
    uint32_t rate_hz;
    size_t channel_count;
} capture_t;

// The DEVICE of audio[:DEVICE], which is "" for the default. NULL if the name is a file's.
const char *capture_device_in(const char *name);

// `device` is as for device_list_choose, or NULL for the default.
bool capture_open(capture_t *capture, const char *device, uint32_t rate_hz,
                  const reporter_t *reporter, problem_t *problem);

// The same, but a device that lacks the rate is opened at its own, and if `mono_will_do`, one that
// lacks a second channel is opened with one.
bool capture_open_nearest(capture_t *capture, const char *device, uint32_t rate_hz,
                          bool mono_will_do, const reporter_t *reporter, problem_t *problem);

// Waits until the ring holds `count` samples. Fails if the device gives none for some seconds.
bool capture_await(const capture_t *capture, size_t count, problem_t *problem);

// Reads all of `count` samples, or none if they have not come yet, and returns how many. Never
// waits.
size_t capture_read(const capture_t *capture, float *values, size_t count);

// For a reader that is about to take `count` samples and wants to stay close to now. An input that
// is more than `max_backlog_s` ahead of those, by its own clock or by a stall here, is cut back.
void capture_catch_up(const capture_t *capture, size_t count, double max_backlog_s);

// Harmless on a zeroed capture.
void capture_close(capture_t *capture);
