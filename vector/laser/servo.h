// servo.h: a model of both mirrors that runs sample by sample, and the commands that they can take.
// The tracer and the guard share it, so the guard has no cause to alter what the tracer plans.
#pragma once

#include "vector/laser/leap.h"
#include "vector/rig.h"

typedef enum { AXIS_X, AXIS_Y, AXIS_COUNT } axis_t;

// The commands with which one of a mirror's limits is kept: those within `reach` of a centre, which
// is its position plus a blend of the rest of its state.
typedef struct {
    float per_goal; // for each unit by which the goal is ahead of the position
    float per_speed_s, per_accel_s2;
    float reach;
} command_bound_t;

// A limit is tested at the moment when a command asks the most of a mirror at rest, and halfway
// there. With no input lag, both are the moment at which the command comes.
typedef struct {
    command_bound_t halfway, at_peak;
} limit_bounds_t;

typedef struct {
    leap_t leap;
    limit_bounds_t accel, speed;
    float most_step; // from one command to the next
} axis_model_t;

// What a rig's figures come to. It is worked out once for a frame.
typedef struct {
    axis_model_t x, y;
} servo_model_t;

// A zeroed one is at rest in the centre.
typedef struct {
    mirror_t x, y;
    point_t command; // the last one taken
} servo_t;

static inline point_t servo_position(const servo_t *servo)
{
    return (point_t){ servo->x.position, servo->y.position };
}

servo_model_t servo_model_make(const rig_t *rig);

// Each gives the command nearest to `wanted` that stays within `share` of one limit. The limits
// hold for what the servo is asked to do, so its amplifier saturates for moments at most, which
// servo_advance follows too. The speed limit also bounds the step from one command to the next.
point_t servo_limit_accel(const servo_t *servo, const servo_model_t *model, point_t wanted,
                          float share);
point_t servo_limit_speed(const servo_t *servo, const servo_model_t *model, point_t wanted,
                          float share);
point_t servo_limit_range(const rig_t *rig, point_t wanted);

// All three in that order, so where they conflict the later one wins. What it gives, it would leave
// as it is.
point_t servo_limit(const servo_t *servo, const servo_model_t *model, const rig_t *rig,
                    point_t wanted, float share);

// Holds a command for one sample. Returns each mirror's heat: the mean square of its acceleration,
// as a share of the peak.
point_t servo_advance(servo_t *servo, const servo_model_t *model, point_t command);
