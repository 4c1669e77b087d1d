// weight.h: what makes a picture hard to draw, measured far more quickly than it could be planned.
#pragma once

#include "input/reduce.h"

enum {
    WEIGHT_INK,
    WEIGHT_SEGMENTS,
    WEIGHT_STROKES,
    WEIGHT_JUMPS, // their length, in the author's order
    WEIGHT_KEPT_OUT,
    WEIGHT_LOST_IN_LOADING,
    WEIGHT_CLARITY, // the caller's: of two pictures that are as hard, the clearer tells more
    WEIGHT_COUNT
};

typedef struct {
    float parts[WEIGHT_COUNT];
    float extent; // the longer side of its bounds
} weight_t;

// `placed` is as place_segments leaves it, and not empty. `scratch` is overwritten.
weight_t weight_of(const display_list_t *placed, const reduction_t *reduction, const rig_t *rig,
                   display_list_t *scratch);

enum { HARDEST_CAPACITY = 128 };

// The hardest pictures so far, of which none is as hard as another in every way. Start zeroed.
typedef struct {
    weight_t weights[HARDEST_CAPACITY];
    size_t count;
    float least_extent;
} hardest_t;

// Adds a picture, unless one that is there is nearly as hard in every way, and another nearly as
// small. Returns whether it did.
bool hardest_add(hardest_t *hardest, const weight_t *weight);
