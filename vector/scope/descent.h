// descent.h: looks for the samples with the least error, by L-BFGS. It asks for one measurement at
// a time, so that the search can stop and go on as the caller likes.
#pragma once

#include "vector/scope/plane.h"

enum { DESCENT_MEMORY = 4 };

// A step that was taken, and how the gradient changed over it.
typedef struct {
    plane_t step, change;
    float curvature;
} descent_pair_t;

// A zeroed one may be freed.
typedef struct {
    plane_t trial, trial_slope; // the samples to measure next, and room for their gradient
    plane_t best;
    double best_error; // infinite until the first measurement
    ptrdiff_t count;

    plane_t best_slope, step;
    descent_pair_t pairs[DESCENT_MEMORY + 1]; // newest first; the last is spare
    size_t pair_count;
    float compliance; // about how far a sample should move for each unit of gradient
    array_pool_t pool;
} descent_t;

// The planes may be indexed `margin` past either end, and what is put there stays. Returns false if
// memory runs out.
bool descent_init(descent_t *descent, size_t capacity, size_t margin);
void descent_free(descent_t *descent);

// `compliance` is a first guess.
void descent_start(descent_t *descent, plane_t samples, ptrdiff_t count, float compliance);

// Takes the error of `trial`, whose gradient the caller has put in `trial_slope`, and makes the
// next trial. A sample whose gradient is always 0 never moves.
void descent_advance(descent_t *descent, double error);
