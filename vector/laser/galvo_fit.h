// galvo_fit.h: the commands that bring the mirrors nearest to their targets for the least heat.
//
// While it is inside its limits a mirror is a linear system of second order, so its whole motion is
// a kind of spline: within sample k, the command, the position and the acceleration are each a
// fixed blend of knots k, k + 1 and k + 2. Fitting the knots is one banded least-squares problem,
// and the commands that come out are the servo's exact inverse, hold and all.
#pragma once

#include "vector/laser/servo.h"

// The value knot[1] + before * (knot[0] - knot[1]) + after * (knot[2] - knot[1]).
typedef struct {
    double before, after;
} blend_t;

typedef enum { PHASE_START, PHASE_MIDDLE, PHASE_COUNT } phase_t;

enum { FIT_BAND = 7 }; // from a knot's x to the x of the third knot on

typedef struct {
    double band[FIT_BAND]; // this unknown's diagonal entry, then those of the next six
    double value;          // the right-hand side, and later the solution
} fit_row_t;

// A zeroed one is ready for fit_tune.
typedef struct {
    blend_t command, position[PHASE_COUNT];
    double speed_per_s; // at the start of a sample, for each unit of knot[1] - knot[0]
    double heat[3][3];  // one sample's heat, as servo_advance has it, as a form in its knots
    double jerk;        // what fit_add_jerk charges for a third difference of 1
    float lag_samples;

    fit_row_t *rows; // x, then y, of each knot
    size_t sample_count, capacity;
} galvo_fit_t;

void fit_free(galvo_fit_t *fit);

// Works out the blends for a rig, and makes room for a number of samples. False if memory runs out.
bool fit_tune(galvo_fit_t *fit, const rig_t *rig, size_t sample_count);

// Starts a problem in which the mirrors set out as `start` has them, and end at rest.
void fit_begin(galvo_fit_t *fit, const servo_t *start);

// Charges `weight` for each unit of the distance, squared, from `target` at one moment. Along
// `slack`, a vector no longer than 1, the charge is less by the share |slack|^2.
void fit_add_target(galvo_fit_t *fit, size_t sample, phase_t phase, point_t target, point_t slack,
                    float weight);

// Charges for each mirror's heat in one sample. Every sample needs a price above zero.
void fit_add_heat(galvo_fit_t *fit, size_t sample, point_t price);

// Charges for the square of the jerk from one sample to the next, with time in radians of the
// natural frequency. Scanners that differ from the model stray from the line by their jerk.
void fit_add_jerk(galvo_fit_t *fit, size_t sample, float weight);

// Holds the command of each axis for which `command` is not 0 at that value.
void fit_hold_command(galvo_fit_t *fit, size_t sample, point_t command);

void fit_solve(galvo_fit_t *fit);

// With no feed-forward the command is the wanted path itself, sent early by the mirrors' lag.
point_t fit_command(const galvo_fit_t *fit, size_t sample, float feed_forward);
