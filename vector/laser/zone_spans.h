// zone_spans.h: which parts of a line lie in a keep-out zone or near one.
#pragma once

#include "vector/rig_laser.h"

// A part of a line, in shares of the way along it.
typedef struct {
    float from, to;
} line_span_t;

// In order, and apart from one another.
typedef struct {
    line_span_t items[KEEP_OUT_MAX_ZONES * KEEP_OUT_MAX_CORNERS];
    size_t count;
} zone_spans_t;

// Finds the parts within `margin`, which is above 0. Of a dot, that is all or nothing.
void zone_spans_find(const laser_rig_t *laser, point_t from, point_t to, float margin,
                     zone_spans_t *spans);

// The distance to the nearest side of any zone. INFINITY if there is none.
float zone_side_distance(const laser_rig_t *laser, point_t p);
