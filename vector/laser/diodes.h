// diodes.h: from the light that is wanted to the levels that drive a projector's three diodes.
#pragma once

#include "vector/rig.h"

// Rewrites colours in place. All are dimmed by one factor, max_power or less, so that no level
// passes max_power while hues and relative brightness are kept. Black stays 0.
void diodes_drive(const laser_rig_t *laser, beam_sample_t *samples, size_t count);
