// timeline.h: shares a frame's time out over a route, for a sound card. Time is in samples.
#pragma once

#include "vector/plan/route.h"

typedef enum {
    MOVE_LINE,  // at one speed; a dot if it goes nowhere
    MOVE_PAUSE, // at a corner or at the end of a stroke
    MOVE_JUMP,
    MOVE_AWAY, // off the screen, at one speed
} card_move_kind_t;

typedef struct {
    card_move_kind_t kind;
    point_t from, to;
    point_t heading; // a unit vector, or zero
    float length;
    float brightness;
    float duration;
} card_move_t;

// Centring is time spent off the screen, on a lap of a square, so that the frame's mean is a chosen
// point.
typedef struct {
    float reach; // half the side of the square; 0 for no lap
    point_t mean;
} centring_t;

typedef struct {
    point_t from; // where the last frame ended
    size_t count;
    float ahead; // how far past the frame's end to go on, as if the same picture came again
    bool blanks; // brightness comes from a Z input, and not from speed
    bool holds;  // the card has no filter, so it cannot ring
    centring_t centring;
} timeline_desc_t;

// A zeroed one is empty.
typedef struct {
    card_move_t *moves;
    size_t count, capacity;
    size_t frame_moves; // how many of them are the frame itself
    float speed;        // along a line at full brightness, per sample
} timeline_t;

// The route must not be empty. Returns false if memory runs out.
bool timeline_build(timeline_t *timeline, const route_t *route, const timeline_desc_t *desc);

// The samples from `first` up to `end`.
typedef struct {
    ptrdiff_t first, end;
} span_t;

static inline ptrdiff_t span_length(span_t span)
{
    return span.end - span.first;
}

// Without `samples` at each end. It is empty if none are left.
static inline span_t span_shrunk(span_t span, ptrdiff_t samples)
{
    const span_t inner = { span.first + samples, span.end - samples };
    return span_length(inner) > 0 ? inner : (span_t){ 0 };
}

// The frame's lap, which is empty if it has none, and its longest time without a jump.
span_t timeline_lap(const timeline_t *timeline);
span_t timeline_longest_run(const timeline_t *timeline);

// Where a move is meant to be after `share` of its time.
static inline point_t move_position(const card_move_t *move, float share)
{
    const float eased = move->kind == MOVE_JUMP ? share * share * (3 - 2 * share) : share;
    return point_lerp(move->from, move->to, eased);
}
