// card_fit.h: finds the samples whose band-limited path best meets a set of goals, by weighted
// least squares. The path is checked at each sample and halfway to the next.
#pragma once

#include "vector/rig.h"

enum {
    FIT_PHASES = 2,
    FIT_REACH = 14,           // a sample moves the path this many samples to either side
    FIT_PAST = 2 * FIT_REACH, // samples kept from the frame before
    FIT_AHEAD = 16,           // samples fitted past the frame's end, and then thrown away
};

// Arrays are by axis and then by sample. They may be indexed from -FIT_PAST.
typedef struct {
    float *x, *y;
} plane_t;

// A path that misses `at` by e costs e' W e, where W is the symmetric matrix (xx xy; xy yy).
typedef struct {
    plane_t at;
    float *xx, *xy, *yy;
} goals_t;

// A zeroed one may be freed.
typedef struct {
    plane_t path[FIT_PHASES]; // path[0] is the samples themselves
    goals_t goals[FIT_PHASES];

    plane_t residual, spread, step[FIT_PHASES], force[FIT_PHASES];
    goals_t inverse; // the preconditioner; its `at` holds the preconditioned residual
    float taps[FIT_REACH];
    float *memory;
    size_t stride;
} card_fit_t;

// For frames of up to `capacity` samples. Returns false if memory runs out.
bool card_fit_init(card_fit_t *fit, size_t capacity);
void card_fit_free(card_fit_t *fit);

void card_fit_set_filter(card_fit_t *fit, const rig_t *rig);

// Works out path[1] from the samples, of which there must be `count` + FIT_REACH.
void card_fit_interpolate(card_fit_t *fit, size_t count);

// Improves the first `count` samples by steps of conjugate gradients, and keeps path[1] up to date.
// The samples before and after them stay as they are.
void card_fit_improve(card_fit_t *fit, size_t count, int steps);

// Makes the first `count` samples, and their goals, the past of the next frame.
void card_fit_advance(card_fit_t *fit, size_t count);
