// audio_format.h: what is asked of a sound device.
#pragma once

#include <stdint.h>

#include "output/audio/device_list.h"

typedef struct {
    audio_direction_t direction;
    size_t channel_count; // interleaved float32
    uint32_t rate_hz;
    double latency_s;
} audio_format_t;

// What the driver tells of the samples of one callback.
typedef struct {
    bool glitch;    // the device lost samples before these
    double heard_s; // of an output: by the system clock, when the first will leave the device
} audio_timing_t;

// What a device is for, which decides how much a sound server may do to its signal.
typedef enum {
    USE_SOUND,             // the server may mix it, remix it and move it
    USE_SOUND_BESIDE_BEAM, // it must stay on its output
    USE_SCOPE,             // and keep its channels and its levels
    USE_LASER,             // and have the output to itself
} device_use_t;

static inline bool device_use_is_beam(device_use_t use)
{
    return use == USE_SCOPE || use == USE_LASER;
}

static inline device_search_t audio_format_refuse_channels(const audio_format_t *format,
                                                           const audio_device_t *device,
                                                           problem_t *problem)
{
    problem_set(problem,
                "audio device \"%s\" cannot open the %zu channels that are needed (it has %zu); "
                "choose another device, or a profile with other `channels`",
                device->name, format->channel_count, device->channels[format->direction]);
    return DEVICE_UNSUITABLE;
}
