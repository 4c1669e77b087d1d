// speaker_feed.h: takes stereo at a file's rate to the loudspeaker and to the sound track.
#pragma once

#include "input/resampler.h"
#include "output/sound.h"

typedef struct {
    sound_t *sound;
    uint32_t rate_hz;
    // The loudspeaker is opened after the source, so these are made at the first write.
    bool begun;
    resampler_t to_loudspeaker, to_track;
} speaker_feed_t;

// With `sound` NULL the feed discards everything. A zeroed feed may be freed.
speaker_feed_t speaker_feed_make(sound_t *sound, uint32_t rate_hz);
void speaker_feed_free(speaker_feed_t *feed);

// Plays the first two channels of `count` samples that are `stride` values apart. Fails only if
// memory runs out.
bool speaker_feed_write(speaker_feed_t *feed, const float *values, size_t count, size_t stride);

// Forgets what it has not yet passed on, as for a jump to another place.
void speaker_feed_clear(speaker_feed_t *feed);
