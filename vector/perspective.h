// perspective.h: the map that takes a square to any convex shape of four corners, and keeps
// straight lines straight.
#pragma once

#include "vector/geometry.h"

static const point_t SQUARE_CORNERS[4] = { { -1, 1 }, { 1, 1 }, { 1, -1 }, { -1, -1 } };

// Takes p to numerator(p) / (1 + tilt . p).
typedef struct {
    transform_t numerator;
    point_t tilt;
} perspective_t;

// Whether the corners go round a convex shape with room in it, in either direction.
bool corners_are_convex(const point_t corner[4]);

// The corners, which must be convex, are where SQUARE_CORNERS go.
perspective_t perspective_make(const point_t corner[4]);

static inline point_t perspective_point(const perspective_t *perspective, point_t p)
{
    return point_scale(transform_point(&perspective->numerator, p),
                       1 / (1 + point_dot(perspective->tilt, p)));
}
