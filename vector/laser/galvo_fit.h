// galvo_fit.h: the commands that bring the mirrors nearest to their targets for the least heat.
// Position and heat are blends of a few knots, so fitting those is one banded least-squares
// problem.
#pragma once

#include "vector/laser/knot_blends.h"
#include "vector/laser/servo.h"

enum { FIT_BAND = 2 * BLEND_KNOTS }; // the unknowns of one sample: x, then y, of each of its knots

typedef struct {
    double band[FIT_BAND]; // this unknown's diagonal entry, then those of the next ones
    double value;          // the right-hand side, and later the solution
} fit_row_t;

// A quadratic form in the unknowns of one sample, laid out as the bands of their rows are.
typedef struct {
    double bands[FIT_BAND][FIT_BAND];
} fit_form_t;

// A zeroed one is ready for fit_tune.
typedef struct {
    knot_blends_t blends[AXIS_COUNT];
    fit_form_t position[PHASE_COUNT], heat, jerk;
    float memory_samples; // for how long the slower mirror remembers a command
    double pinned;        // a weight that nothing else can move

    fit_row_t *rows;
    size_t sample_count, capacity;
} galvo_fit_t;

void fit_free(galvo_fit_t *fit);

// Works out the blends for a rig.
void fit_tune(galvo_fit_t *fit, const rig_t *rig);

// Makes room for a number of samples. False if memory runs out.
bool fit_reserve(galvo_fit_t *fit, size_t sample_count);

// Starts a problem in which the mirrors set out from rest at `start`, and end at rest.
void fit_begin(galvo_fit_t *fit, point_t start);

// Charges `weight` for each unit of the distance, squared, from `target` at one moment. Along
// `slack`, a vector no longer than 1, the charge is less by the share |slack|^2.
void fit_add_target(galvo_fit_t *fit, size_t sample, phase_t phase, point_t target, point_t slack,
                    float weight);

// Charges for each mirror's heat in one sample. Every sample needs a price above zero.
// It also charges `jerk_weight` for the square of the jerk, with time in radians of the natural
// frequency. Scanners that differ from the model stray from the line by their jerk.
void fit_add_effort(galvo_fit_t *fit, size_t sample, point_t heat_price, float jerk_weight);

// Holds the command of each axis for which `command` is not 0 at that value.
void fit_hold_command(galvo_fit_t *fit, size_t sample, point_t command);

void fit_solve(galvo_fit_t *fit);

// With no feed-forward the command is the wanted path itself, sent early by the mirrors' lag.
point_t fit_command(const galvo_fit_t *fit, size_t sample, float feed_forward);
