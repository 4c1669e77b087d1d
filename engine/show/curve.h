// curve.h: a value that moves: through keyframes, to and fro, or with the music.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "input/band_meter.h"

typedef enum {
    EASE_USUAL, // linear between keyframes, and smooth in a swing
    EASE_LINEAR,
    EASE_SMOOTH,
    EASE_IN,
    EASE_OUT,
    EASE_STEP,
} ease_t;

// A number, a position or a colour.
typedef struct {
    double parts[3];
} curve_value_t;

typedef struct {
    int64_t at_us;
    curve_value_t value;
    ease_t ease; // of the move that ends here; EASE_USUAL for the layer's
} keyframe_t;

typedef enum { CURVE_NONE, CURVE_FIXED, CURVE_KEYFRAMES, CURVE_SWING, CURVE_MUSIC } curve_kind_t;
typedef enum { BAND_ALL, BAND_BASS, BAND_MIDDLE, BAND_TREBLE } band_t;

// A zeroed one was not given.
typedef struct {
    curve_kind_t kind;
    keyframe_t *keys; // in order of time. A fixed value has one; a swing and music have two ends
    size_t count, capacity;
    int64_t period_us; // of a swing, or of keyframes that repeat; otherwise 0
    band_t band;
} curve_t;

// All that a curve's value depends on.
typedef struct {
    int64_t time_us; // not negative
    ease_t ease;
    const music_levels_t *music;
} curve_moment_t;

// The curve must have been given.
curve_value_t curve_at(const curve_t *curve, const curve_moment_t *moment);

// The keys that the value lies between. They are one if it rests.
typedef struct {
    const keyframe_t *from, *to;
} curve_span_t;

curve_span_t curve_span(const curve_t *curve, int64_t time_us);

// Of a curve that has been given. False if memory runs out.
bool curve_copy(curve_t *copy, const curve_t *curve);

bool curve_equal(const curve_t *a, const curve_t *b);

void curve_free(curve_t *curve);

// Maps 0..1 to 0..1.
double ease_apply(ease_t ease, double share);
