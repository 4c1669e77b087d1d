// xy_audio.h: sound files that are pictures, read a little at a time, so that any length will do.
// Two channels are X and Y, a third is brightness, and five or more begin X Y R G B.
#pragma once

#include <sndfile.h>

#include "vector/report.h"
#include "vector/rig.h"

enum { XY_AUDIO_MIN_RATE_HZ = 1000, XY_AUDIO_MAX_RATE_HZ = 768000, XY_AUDIO_MAX_CHANNELS = 64 };

typedef struct {
    SNDFILE *file;
    uint32_t rate_hz;
    size_t channel_count;
    int64_t length, place; // in samples
} xy_audio_t;

bool xy_audio_open(xy_audio_t *audio, const char *path, problem_t *problem);

// Harmless on a zeroed one.
void xy_audio_close(xy_audio_t *audio);

// Reads `count` interleaved samples, going on from the start after the end if `loop`. Returns how
// many there were: fewer means the end, or damage, which then shows in xy_audio_damage.
size_t xy_audio_read(xy_audio_t *audio, float *values, size_t count, bool loop);

// Why the last read stopped short, or NULL if the file simply ended.
const char *xy_audio_damage(const xy_audio_t *audio);

// Moves forwards or back, stopping at the ends.
void xy_audio_skip(xy_audio_t *audio, double by_s);

// Turns samples into what this rig can show of them. Only a laser's X and Y are changed.
void xy_audio_to_beam(const rig_t *rig, const float *values, size_t channel_count, size_t count,
                      beam_sample_t *samples);
