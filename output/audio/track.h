// track.h: the sound of a run as a recording, which follows the signal's time and no device's.
// The same calls give the same samples. It has no lock.
#pragma once

#include "output/audio/mixer.h"

enum { TRACK_CAPACITY = 1 << 16 };

typedef struct {
    mixer_t mixer; // trigger effects and add notes here; they start at the track's present
    // What has not been taken yet, by its place in the track modulo the capacity.
    float effects[TRACK_CAPACITY], music[TRACK_CAPACITY][MIXER_CHANNELS];
    // Places, in samples. The present is where the newest picture starts.
    uint64_t taken, mixed, present, previous, music_end;
} track_t;

// The track must start zeroed, and may be freed whatever the result. False if memory runs out.
bool track_init(track_t *track);
void track_free(track_t *track);

// Music follows on from the music before it. After a break, or a leap ahead, it starts at the
// present.
void track_write_music(track_t *track, const float *stereo, size_t count);

// As sound_take_track.
size_t track_take(track_t *track, double time_s, bool is_end, float *stereo, size_t count);
