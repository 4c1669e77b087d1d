// zone_shape.h: turns corners that were set on the picture into a keep-out zone of the device.
#pragma once

#include "vector/rig.h"

// The shape that a draft stands for: two corners make a rectangle, and crossing sides are put in
// order. Both are in display-list coordinates.
keep_out_t zone_shape_outline(const keep_out_t *draft);

// Adds that shape to the rig. A side that lies on the picture's edge is carried out past the edge
// of the field, so that no larger picture can light what is beyond it. On failure nothing changes.
bool zone_shape_add(rig_t *rig, const keep_out_t *draft, problem_t *problem);
