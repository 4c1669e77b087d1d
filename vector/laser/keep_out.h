// keep_out.h: whether a piece of the beam's path comes near a keep-out zone.
#pragma once

#include "vector/rig_laser.h"

// Whether any part of the segment lies in one of the rig's zones, or within `margin` of one.
// A zone may be concave, cross itself or have no area.
bool keep_out_touches(const laser_rig_t *laser, point_t from, point_t to, float margin);

// Whether the segment reaches the zone's bounding box, grown by the margin. Most do not.
bool keep_out_may_touch(const keep_out_t *zone, point_t from, point_t to, float margin);

// How many times the zone's outline goes anticlockwise round `p`.
int keep_out_winding(const keep_out_t *zone, point_t p);

// Whether they have the same corners in the same order.
bool keep_out_equal(const keep_out_t *a, const keep_out_t *b);

// Whether one of the laser's zones equals this one.
bool keep_out_has(const laser_rig_t *laser, const keep_out_t *zone);

// Appends those of the other's zones that the laser lacks. False if they do not all fit.
bool keep_out_add_zones(laser_rig_t *laser, const laser_rig_t *other);
