// look.h: how a layer or an item appears as time goes by.
#pragma once

#include "engine/show/appearance.h"
#include "engine/show/curve.h"
#include "vector/box.h"

// Further off than anything is placed.
#define LOOK_NO_EDGE 1e9f

typedef enum {
    LOOK_POSITION,
    LOOK_SCALE,
    LOOK_ROTATION,
    LOOK_COLOUR,
    LOOK_BRIGHTNESS,
    LOOK_REVEAL,
    LOOK_CURVE_COUNT
} look_curve_t;

// A zeroed one leaves a picture as it is.
typedef struct {
    curve_t curves[LOOK_CURVE_COUNT];
    double spin_deg_per_s;
    ease_t ease;
} look_t;

appearance_t look_at(const look_t *look, int64_t time_us, const music_levels_t *music);

// Whether it moves to or from a place beyond the canvas's edge, and so is meant to cross that.
bool look_leaves(const look_t *look, box_t canvas);

// The edges of the canvas that it is crossing at this time. The box has no other edges.
box_t look_crossed_edges(const look_t *look, int64_t time_us, box_t canvas);

float look_largest_scale(const look_t *look);

void look_free(look_t *look);
