// speaker_feed.h: takes stereo at a file's rate to the loudspeaker.
#pragma once

#include "input/resampler.h"
#include "output/sound.h"

typedef struct {
    sound_t *sound;
    resampler_t resampler;
} speaker_feed_t;

// With `sound` NULL the feed discards everything. Those that return bool fail only if memory runs
// out. A zeroed feed may be freed.
bool speaker_feed_init(speaker_feed_t *feed, sound_t *sound, uint32_t rate_hz);
void speaker_feed_free(speaker_feed_t *feed);

// Plays the first two channels of `count` samples that are `stride` values apart.
bool speaker_feed_write(speaker_feed_t *feed, const float *values, size_t count, size_t stride);

// Forgets what it has not yet passed on, as for a jump to another place.
void speaker_feed_clear(speaker_feed_t *feed);
