// diodes.h: from the light that is wanted to the levels that drive a projector's three diodes.
#pragma once

#include "vector/rig.h"

// The share of full light that white gets: max_power, or less if a diode's level would pass it.
float diodes_dimming(const laser_rig_t *laser);

// Rewrites colours in place. All are dimmed alike, so hues and relative brightness are kept.
// Black stays 0. With substitute_colours, the light of a diode that is off goes to the others.
void diodes_drive(const laser_rig_t *laser, beam_sample_t *samples, size_t count);

// Whether a lit colour would come out dark on a laser: the diodes that it needs have a gain of 0 or
// no channel, or max_power is 0. False for black, and for every other kind of rig.
bool diodes_lose_colour(const rig_t *rig, colour_t colour);
