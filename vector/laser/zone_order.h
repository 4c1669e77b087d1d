// zone_order.h: whether a keep-out zone's corners go round its edge.
// Corners that are typed row by row make a bow tie, which covers half of what was meant.
#pragma once

#include "vector/rig_laser.h"

// Whether the outline crosses itself, between corners or at one. Sides that only touch, and corners
// that are repeated, do not count.
bool zone_crosses_itself(const keep_out_t *zone);

// The same corners, from the same first one, in an order near to theirs that has no crossing.
keep_out_t zone_uncrossed(const keep_out_t *zone);

// False if its corners are fewer than three, or all in one line.
bool zone_has_area(const keep_out_t *zone);
