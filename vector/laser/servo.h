// servo.h: a model of both mirrors that runs sample by sample, and the commands that they can take.
// The tracer and the guard share it, so the guard has no cause to alter what the tracer plans.
#pragma once

#include "vector/laser/galvo_model.h"
#include "vector/rig.h"

// A zeroed one is at rest in the centre.
typedef struct {
    mirror_t x, y;
    point_t command; // the last one taken
} servo_t;

static inline point_t servo_position(const servo_t *servo)
{
    return (point_t){ servo->x.position, servo->y.position };
}

// Each gives the command nearest to `wanted` that stays within `share` of one limit. The limits
// hold for what the servo is asked to do, so its amplifier never saturates. The speed limit also
// bounds the step from one command to the next.
point_t servo_limit_accel(const servo_t *servo, const rig_t *rig, point_t wanted, float share);
point_t servo_limit_speed(const servo_t *servo, const rig_t *rig, point_t wanted, float share);
point_t servo_limit_range(const rig_t *rig, point_t wanted);

// Holds a command for one sample. Returns each mirror's heat: the mean square of its acceleration,
// as a share of the peak.
point_t servo_advance(servo_t *servo, const rig_t *rig, point_t command);
