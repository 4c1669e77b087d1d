// card_fit.h: finds the samples whose path through a card best meets a set of goals, by weighted
// least squares. The path is checked at each sample and halfway to the next.
#pragma once

#include "vector/scope/equaliser.h"
#include "vector/scope/plane.h"

enum {
    FIT_PHASES = 2,
    FIT_REACH = PATH_REACH,   // a sample moves the path at most this many samples to either side
    FIT_PAST = 2 * FIT_REACH, // samples kept from the frame before
    FIT_AHEAD = 16,           // samples fitted past the frame's end, and then thrown away
};

// A path that misses `at` by e costs e' W e, where W is its matrix of weights.
typedef struct {
    plane_t at;
    weights_t weights;
} goals_t;

// Its arrays may be indexed from -FIT_PAST. A zeroed one may be freed.
typedef struct {
    plane_t samples, path[FIT_PHASES];
    goals_t goals[FIT_PHASES];

    fir_t forward[FIT_PHASES], backward[FIT_PHASES]; // from the samples to the path, and back
    weights_t compliance; // about how far each sample gives way to a force on it
    plane_t residual, eased, step, resistance, miss, force;
    array_pool_t pool;
} card_fit_t;

// For frames of up to `capacity` samples. Returns false if memory runs out.
bool card_fit_init(card_fit_t *fit, size_t capacity);
void card_fit_free(card_fit_t *fit);

void card_fit_set_filter(card_fit_t *fit, const equaliser_t *equaliser);

// Works out the path from the samples, of which there must be `count` + FIT_REACH.
void card_fit_follow(card_fit_t *fit, size_t count);

// Improves the first `count` samples by steps of conjugate gradients, from the path that they
// follow. The samples before and after them stay as they are.
void card_fit_improve(card_fit_t *fit, size_t count, int steps);

// Makes the first `count` samples, and their goals, the past of the next frame.
void card_fit_advance(card_fit_t *fit, size_t count);
