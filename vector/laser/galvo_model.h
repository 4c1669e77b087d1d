// galvo_model.h: how one mirror follows its command.
#pragma once

#include "vector/rig_laser.h"

typedef struct {
    float position, speed_per_s;
} mirror_t;

// Moves the mirror on by one step, which should be under a tenth of 1 / natural_hz, while its
// command stays at `command`. Returns its acceleration in device units / s^2.
static inline float mirror_step(mirror_t *mirror, const scanner_t *scanner, float command,
                                float step_s)
{
    const float omega = 2 * PI_F * scanner->natural_hz;
    const float wanted = clampf(omega / (2 * scanner->damping) * (command - mirror->position),
                                -scanner->max_speed_per_s, scanner->max_speed_per_s);
    const float accel = clampf(2 * scanner->damping * omega * (wanted - mirror->speed_per_s),
                               -scanner->max_accel_per_s2, scanner->max_accel_per_s2);
    mirror->speed_per_s += step_s * accel;
    mirror->position += step_s * mirror->speed_per_s;
    return accel;
}
