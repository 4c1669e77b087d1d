// diodes.h: from the light that is wanted to the levels that drive a projector's three diodes.
#pragma once

#include "vector/rig.h"

// The share of full light that white gets: max_power, or less if a diode's level would pass it.
float diodes_dimming(const laser_rig_t *laser);

// Rewrites colours in place. All are dimmed alike, so hues and relative brightness are kept.
// Black stays 0.
void diodes_drive(const laser_rig_t *laser, beam_sample_t *samples, size_t count);
