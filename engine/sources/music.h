// music.h: the levels of a sound file or a live input, for a picture that moves to them. One thread
// at a time may use a music_t.
#pragma once

#include "engine/sources/source.h"
#include "input/band_meter.h"

typedef struct music music_t;

// `name` is a file that libsndfile reads, or audio[:DEVICE]. Either may be mono, and of more than
// two channels the first two count. Of the context, it uses `live`, `sound` and `reporter`. Opening
// a device can take seconds.
music_t *music_open(const char *name, const source_context_t *context, problem_t *problem);

// Moves on by `step_s`, from 0 to 0.5, and gives the levels there. Parts of a sample are carried
// over.
//
// A file loops, is heard on the context's loudspeaker, and gives the same levels on every run. It
// fails where it is damaged.
//
// An input is not played. In a live run it never waits or fails, is at most 0.1 s behind the
// device, and falls silent while that is away. In other runs it waits for its samples, and fails if
// none come for some seconds.
bool music_advance(music_t *music, double step_s, music_levels_t *levels, problem_t *problem);

// Scales what is heard, and not the levels. It starts at 1.
void music_set_gain(music_t *music, float gain);

// While it passes over a file, as for a seek, it gives the levels and is not heard. Accepts NULL.
void music_pass_over(music_t *music, bool passes_over);

// Of one pass; 0 for a live input, or if it is unknown.
double music_length_s(const music_t *music);

// Puts a file back to how it was when opened. Does nothing to a live input.
void music_rewind(music_t *music);

// Accepts NULL.
void music_close(music_t *music);
