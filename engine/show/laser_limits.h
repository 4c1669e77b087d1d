// laser_limits.h: the limits that keep a laser's light down and away from people.
#pragma once

#include "engine/output.h"

// Whether it is a laser, or was given a power cap or a zone as if it were.
bool output_has_limits(const output_t *output);

// Adds the other's zones, and takes the lower power, the smaller range and the wider margin. Fails
// if the zones do not fit.
bool laser_limits_add(laser_rig_t *laser, const laser_rig_t *other, problem_t *problem);
