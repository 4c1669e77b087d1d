// resampler.h: changes the rate of X-Y audio as it streams by. At equal rates it changes nothing.
// The first two channels are band-limited. The others are brightness, and take the nearest sample,
// since ringing there would be light where the author left it dark.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t from_hz, to_hz;
    size_t channel_count;
    size_t reach;  // input samples that matter on each side of an output
    float *kernel; // one side of it; NULL at equal rates

    float *held; // interleaved input
    size_t held_count, capacity;
    uint64_t place; // of the next output in `held`, in input samples times to_hz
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

// Gives up to `count` samples and returns how many. With `last`, no more input is to come, and the
// output runs to the end of what there is.
size_t resampler_read(resampler_t *resampler, float *values, size_t count, bool last);
