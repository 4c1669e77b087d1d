// timeline.h: shares a frame's time out over a route, for a sound card. Time is in samples.
#pragma once

#include "vector/plan/route.h"

typedef enum {
    STINT_LINE,  // at one speed; a dot if it goes nowhere
    STINT_PAUSE, // at a corner or at the end of a stroke
    STINT_JUMP,
    STINT_AWAY, // off the screen, at one speed
} stint_kind_t;

typedef struct {
    stint_kind_t kind;
    point_t from, to;
    point_t heading; // a unit vector, or zero
    float length;
    float brightness;
    float duration;
} stint_t;

// Time spent off the screen, on a lap of a square, so that the frame's mean is a chosen point.
typedef struct {
    float reach; // half the side of the square; 0 for no lap
    point_t mean;
} ballast_t;

typedef struct {
    point_t from; // where the last frame ended
    size_t count;
    float ahead; // how far past the frame's end to go on, as if the same picture came again
    bool blanks; // brightness comes from a Z input, and not from speed
    ballast_t ballast;
} timing_t;

// A zeroed one is empty.
typedef struct {
    stint_t *stints;
    size_t count, capacity;
    float speed; // along a line at full brightness, per sample
} timeline_t;

// The route must not be empty. Returns false if memory runs out.
bool timeline_build(timeline_t *timeline, const route_t *route, const timing_t *timing);

// Where a stint is meant to be after `share` of its time.
static inline point_t stint_position(const stint_t *stint, float share)
{
    const float eased = stint->kind == STINT_JUMP ? share * share * (3 - 2 * share) : share;
    return point_lerp(stint->from, stint->to, eased);
}
