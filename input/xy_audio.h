// xy_audio.h: sound files that are pictures, or the music for one. They are read a little at a
// time, so that any length will do.
#pragma once

#include <sndfile.h>
#include <stdint.h>

#include "base/report.h"

enum { XY_AUDIO_MIN_RATE_HZ = 1000, XY_AUDIO_MAX_RATE_HZ = 768000, XY_AUDIO_MAX_CHANNELS = 64 };

typedef struct {
    SNDFILE *file;
    uint32_t rate_hz;
    size_t channel_count;
    int64_t length, place; // in samples
    bool seekable;
} xy_audio_t;

bool xy_audio_open(xy_audio_t *audio, const char *path, problem_t *problem);

// The same for a file that is only listened to, which may be mono.
bool xy_audio_open_music(xy_audio_t *audio, const char *path, problem_t *problem);

// Harmless on a zeroed one.
void xy_audio_close(xy_audio_t *audio);

// Reads `count` interleaved samples, going on from the start after the end if `loop`. Returns how
// many there were: fewer means the end, or damage, which xy_audio_check_intact then reports.
size_t xy_audio_read(xy_audio_t *audio, float *values, size_t count, bool loop);

// After a read that stopped short: fails, giving `name` and the place, if damage was the cause.
bool xy_audio_check_intact(const xy_audio_t *audio, const char *name, problem_t *problem);

// Copies the first two channels, or the only one twice.
void xy_audio_to_stereo(const float *values, size_t channel_count, size_t count, float *stereo);

// In seconds; 0 for a zeroed one, or if the file does not tell.
double xy_audio_length_s(const xy_audio_t *audio);

// Whether the third channel of a file that has just been opened swings freely to both sides of
// zero in its first seconds, as depth or another figure does. Brightness keeps to one side, or has
// one level below zero for its blanking.
bool xy_audio_has_depth(xy_audio_t *audio);

bool xy_audio_seek(xy_audio_t *audio, int64_t place);
void xy_audio_rewind(xy_audio_t *audio);

// Moves forwards or back, stopping at the ends.
void xy_audio_skip(xy_audio_t *audio, double by_s);
