// speaker_feed.h: reads a sound file at the pace of the picture, and plays what it reads. For a
// loudspeaker it reads a little ahead, so that each sample is heard as it is seen.
#pragma once

#include "input/resampler.h"
#include "input/xy_audio.h"
#include "output/sound.h"

typedef struct {
    sound_t *sound;
    music_stream_t stream; // the caller may change its gain
    bool passes_over;      // the caller sets this to read without playing
    resampler_t resampler;
    float *ahead; // read and played, but not yet given to the caller; with the file's channels
    size_t ahead_count, ahead_capacity;
    bool fell_short; // the file is left alone until the caller has got that far, and can ask why
} speaker_feed_t;

// With `sound` NULL the feed only reads. It is to be freed whatever the result, which is false if
// memory runs out. A zeroed feed may be freed.
bool speaker_feed_init(speaker_feed_t *feed, sound_t *sound, uint32_t rate_hz);
void speaker_feed_free(speaker_feed_t *feed);

// As xy_audio_read, but it changes `*count` to how many there were. Of more than two channels, the
// first two are played. Fails only if memory runs out.
bool speaker_feed_read(speaker_feed_t *feed, xy_audio_t *file, float *values, size_t *count,
                       bool loop);

// Before a jump: forgets what it has read ahead, and puts the file back to where the caller is.
void speaker_feed_clear(speaker_feed_t *feed, xy_audio_t *file);
