#include "output/audio/track.h"

#include <assert.h>
#include <string.h>

#include "vector/geometry.h"

// A script hands over its music once the time for it has gone by, and X-Y audio does so a refresh
// early. So music may be this far from the present, which allows for the longest refresh.
enum { REACH = SOUND_TRACK_RATE_HZ * 2 / 5, MAX_LATENESS = SOUND_TRACK_RATE_HZ / 10, BLOCK = 256 };

static_assert(2 * REACH + SOUND_TRACK_BLOCK + BLOCK < TRACK_CAPACITY, "the track is too short");

bool track_init(track_t *track)
{
    return mixer_init(&track->mixer, SOUND_TRACK_RATE_HZ);
}

void track_free(track_t *track)
{
    mixer_free(&track->mixer);
}

void track_write_music(track_t *track, const float *stereo, size_t count)
{
    if (track->music_end + MAX_LATENESS < track->previous || track->music_end < track->taken) {
        track->music_end = track->mixed;
    }
    for (size_t i = 0; i < count; i++) {
        if (track->music_end > track->mixed + REACH) {
            track->music_end = track->mixed;
        }
        memcpy(track->music[track->music_end % TRACK_CAPACITY], stereo + i * MIXER_CHANNELS,
               sizeof *track->music);
        track->music_end++;
    }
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

size_t track_take(track_t *track, double time_s, bool is_end, float *stereo, size_t count)
{
    assert(count <= SOUND_TRACK_BLOCK);
    const uint64_t place = (uint64_t)llround(time_s * SOUND_TRACK_RATE_HZ);
    if (place > track->present) {
        track->previous = track->present;
        track->present = place;
    }
    mix_until(track, earlier(track->present, track->taken + REACH + count));
    const uint64_t settled = track->mixed - (is_end ? 0 : earlier(REACH, track->mixed));
    count = settled > track->taken ? (size_t)earlier(count, settled - track->taken) : 0;
    for (size_t i = 0; i < count; i++) {
        const size_t at = (track->taken + i) % TRACK_CAPACITY;
        for (size_t c = 0; c < MIXER_CHANNELS; c++) {
            const float music = isfinite(track->music[at][c]) ? track->music[at][c] : 0;
            stereo[i * MIXER_CHANNELS + c] = clampf(music + track->effects[at], -1, 1);
            track->music[at][c] = 0;
        }
    }
    track->taken += count;
    return count;
}
