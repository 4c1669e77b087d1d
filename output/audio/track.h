// track.h: the sound of a run as a recording, which follows the signal's time and no device's.
// The same calls give the same samples. It has no lock.
#pragma once

#include "output/audio/mixer.h"
#include "output/audio/music_bus.h"

enum { TRACK_CAPACITY = 1 << 15 };

typedef struct {
    mixer_t mixer; // trigger effects and add notes here; they start at the bus's present
    float effects[TRACK_CAPACITY]; // not taken yet, by place modulo the capacity
    uint64_t taken, mixed;         // places, in samples
    limiter_t limiter;
} track_t;

// The track must start zeroed, and may be freed whatever the result. False if memory runs out.
bool track_init(track_t *track);
void track_free(track_t *track);

// As sound_take_track.
size_t track_take(track_t *track, const music_bus_t *music, bool is_end, float *stereo);
