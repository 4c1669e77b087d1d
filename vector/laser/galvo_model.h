// galvo_model.h: how one mirror follows its command. The planner, the guard and the model of the
// rig all take these same steps, so figures that were measured through one hold for the others.
#pragma once

#include "vector/rig.h"

typedef struct {
    float goal; // the command, after the driver's input filter
    float position, speed_per_s, accel_per_s2;
} mirror_t;

// A scanner's figures in the form that a step needs them.
typedef struct {
    size_t steps_per_sample;
    float step_s;
    float input_kept, coil_kept; // the share of its old value that each lag keeps in a step
    float position_gain_per_s, speed_gain_per_s;
    float max_speed_per_s, max_accel_per_s2;
} galvo_t;

// The steps depend on the rate alone, so the motion varies smoothly with each of the figures.
galvo_t galvo_make(const scanner_t *scanner, uint32_t rate_hz);

// The same with no limits, which makes it linear.
galvo_t galvo_unlimited(const galvo_t *galvo);

// How long the slower mirror trails a command that moves steadily.
float scanner_longer_lag_s(const laser_rig_t *laser);

// The longest coil lag with which the servo is well clear of oscillating.
float scanner_most_coil_lag_us(const scanner_t *scanner);

// The worse of each figure of the two mirrors, for moves that must suit both.
scanner_t scanner_weaker(const laser_rig_t *laser);

static inline mirror_t mirror_at_rest(float position)
{
    return (mirror_t){ .goal = position, .position = position };
}

// What the loop asks of the mirror in a step, within its limits.
typedef struct {
    float speed_per_s, accel_per_s2;
} asked_t;

// Moves the mirror on by one step, while its command stays at `command`.
static inline asked_t mirror_step(mirror_t *mirror, const galvo_t *galvo, float command)
{
    mirror->goal = command + galvo->input_kept * (mirror->goal - command);
    const float wanted = clampf(galvo->position_gain_per_s * (mirror->goal - mirror->position),
                                -galvo->max_speed_per_s, galvo->max_speed_per_s);
    const float drive = clampf(galvo->speed_gain_per_s * (wanted - mirror->speed_per_s),
                               -galvo->max_accel_per_s2, galvo->max_accel_per_s2);
    mirror->accel_per_s2 = drive + galvo->coil_kept * (mirror->accel_per_s2 - drive);
    mirror->speed_per_s += galvo->step_s * mirror->accel_per_s2;
    mirror->position += galvo->step_s * mirror->speed_per_s;
    return (asked_t){ wanted, drive };
}

// Call it after each sample: what decays towards 0 would reach subnormal numbers, which are slow.
static inline void mirror_settle(mirror_t *mirror, float command)
{
    if (fabsf(mirror->goal - command) < 1e-9f) {
        mirror->goal = command;
    }
    if (fabsf(mirror->position - command) < 1e-9f && fabsf(mirror->speed_per_s) < 1e-6f &&
        fabsf(mirror->accel_per_s2) < 1) {
        *mirror = (mirror_t){ .goal = mirror->goal, .position = command };
    }
}
