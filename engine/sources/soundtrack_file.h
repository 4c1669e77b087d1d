// soundtrack_file.h: a sound file as endless stereo at the track's rate, with its levels. A place
// gives the same samples however it was reached. Every call may wait for the disk.
#pragma once

#include "input/band_meter.h"
#include "input/resampler.h"
#include "input/xy_audio.h"
#include "output/sound.h"

typedef struct {
    bool repeats;    // if not, silence follows the end of the file
    double period_s; // after which it starts again wherever it has got to; 0 for never
} soundtrack_loop_t;

enum { SOUNDTRACK_BLOCK = SOUND_TRACK_RATE_HZ / 200 };

typedef struct {
    float stereo[SOUNDTRACK_BLOCK][2];
    music_levels_t levels; // at its end
} soundtrack_block_t;

// A zeroed one may be closed.
typedef struct {
    const char *path;
    xy_audio_t audio;
    resampler_t resampler;
    band_meter_t meter;
    soundtrack_loop_t loop;
    int64_t next; // the next place to read, at the file's rate and counting on through loops
} soundtrack_file_t;

// The path must outlive it. It is to be closed whatever the result.
bool soundtrack_file_open(soundtrack_file_t *file, const char *path, problem_t *problem);
void soundtrack_file_close(soundtrack_file_t *file);

// Goes to `place`, which counts on through loops. Call it before the first read.
bool soundtrack_file_seek(soundtrack_file_t *file, soundtrack_loop_t loop, int64_t place,
                          problem_t *problem);

bool soundtrack_file_read(soundtrack_file_t *file, soundtrack_block_t *block, problem_t *problem);
