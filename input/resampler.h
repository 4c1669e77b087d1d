// resampler.h: changes the rate of X-Y audio as it streams by. At equal rates it changes nothing.
// libsamplerate filters the first two channels. The others are brightness, and take the nearest
// sample, since ringing there would be light where the author left it dark. No channel is delayed.
#pragma once

#include <samplerate.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "vector/geometry.h"

enum { RESAMPLER_MAX_STAGES = 2 };

typedef struct {
    uint32_t from_hz, to_hz;
    size_t channel_count;

    // None at equal rates, and two where the ratio is more than libsamplerate takes at once.
    SRC_STATE *stages[RESAMPLER_MAX_STAGES];
    size_t stage_count;
    double stage_ratio;
    size_t lookahead; // input samples past an output that are enough for the filter to give it
    bool begun, ended;
    point_t first, last; // of the input

    float *held; // interleaved input
    size_t held_count, held_capacity;
    uint64_t place;    // of the next output in `held`, in input samples times to_hz
    point_t *filtered; // the next outputs' first two channels
    size_t filtered_count, filtered_capacity;
} resampler_t;

// Those that return bool fail only if memory runs out. A zeroed resampler may be freed.
bool resampler_init(resampler_t *resampler, uint32_t from_hz, uint32_t to_hz, size_t channel_count);
void resampler_free(resampler_t *resampler);

// Forgets the input, as for a jump to another place.
void resampler_clear(resampler_t *resampler);

// How much more input it takes to give `count` samples.
size_t resampler_needs(const resampler_t *resampler, size_t count);

// Takes the first channels of `count` samples that are `stride` values apart.
bool resampler_write(resampler_t *resampler, const float *values, size_t count, size_t stride);

// Says that no more input is to come, so that the output runs to the end of what there is.
bool resampler_end(resampler_t *resampler);

// Gives up to `count` samples and returns how many.
size_t resampler_read(resampler_t *resampler, float *values, size_t count);
