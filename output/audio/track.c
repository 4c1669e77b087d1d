#include "output/audio/track.h"

#include <assert.h>
#include <math.h>

// The track lags by this much, since a script hands over its music once the time for it has gone
// by.
enum { LAG = SOUND_TRACK_RATE_HZ * 2 / 5, BLOCK = 256 };

static_assert(LAG + SOUND_TRACK_BLOCK + BLOCK < TRACK_CAPACITY, "the track is too short");

bool track_init(track_t *track)
{
    mixer_set_volume(&track->mixer, 1);
    return mixer_init(&track->mixer, SOUND_TRACK_RATE_HZ);
}

void track_free(track_t *track)
{
    mixer_free(&track->mixer);
}

static void mix_until(track_t *track, uint64_t end)
{
    while (track->mixed < end) {
        float stereo[BLOCK][MIXER_CHANNELS];
        const size_t count = end - track->mixed < BLOCK ? (size_t)(end - track->mixed) : BLOCK;
        mixer_play(&track->mixer, stereo[0], count);
        for (size_t i = 0; i < count; i++) {
            track->effects[(track->mixed + i) % TRACK_CAPACITY] = stereo[i][0];
        }
        track->mixed += count;
    }
}

static uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

size_t track_take(track_t *track, const music_bus_t *music, bool is_end, float *stereo)
{
    mix_until(track, earlier((uint64_t)music->present, track->taken + LAG + SOUND_TRACK_BLOCK));
    const uint64_t settled = track->mixed - (is_end ? 0 : earlier(LAG, track->mixed));
    size_t count = 0;
    for (; count < SOUND_TRACK_BLOCK && track->taken < settled; count++, track->taken++) {
        float *sample = stereo + count * MIXER_CHANNELS;
        for (size_t c = 0; c < MIXER_CHANNELS; c++) {
            sample[c] = bus_sample(music, (int64_t)track->taken)[c] +
                        track->effects[track->taken % TRACK_CAPACITY];
        }
        limiter_apply(&track->limiter, sample, SOUND_TRACK_RATE_HZ);
    }
    return count;
}
