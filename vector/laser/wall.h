// wall.h: where a point of the picture has to be sent to land in its place on the wall.
#pragma once

#include "vector/perspective.h"
#include "vector/rig.h"

typedef struct {
    const rig_t *rig;
    perspective_t keystone;
    transform_t rotation;
} wall_t;

// The rig must outlive the wall.
wall_t wall_make(const rig_t *rig);

// Whether the keystone's corners are those of a convex shape with room in it. If not, wall_make
// leaves the keystone out: there is no such perspective.
bool wall_keystone_is_convex(const laser_rig_t *laser);

// Into how many equal pieces a line of the picture is split for each to stay straight on the
// device.
size_t wall_straight_pieces(const wall_t *wall, float length);

// Keystone, rotation, rig_to_device, then pincushion, which belongs to the mirrors' own axes.
// `p` must lie within -1..1. The result may be off the device's field.
point_t wall_to_device(const wall_t *wall, point_t p);

// The reverse. A point that is off the picture comes out beyond -1..1, or not finite.
point_t wall_from_device(const wall_t *wall, point_t p);
