// contours.h: the shape of some glyphs as a display list of closed contours, one after another.
// They are in ems, and have the ink on their left.
#pragma once

#include "vector/display_list.h"

// How many edges the contour has that starts at `first`.
static inline size_t contour_length(const display_list_t *contours, size_t first)
{
    const segment_t *edges = contours->segments + first;
    size_t count = 1;
    while (first + count < contours->count && !point_equal(edges[count - 1].to, edges->from)) {
        count++;
    }
    return count;
}

// Positive if closed contours go anticlockwise.
static inline float contour_area(const segment_t *edges, size_t count)
{
    float doubled = 0;
    for (size_t i = 0; i < count; i++) {
        doubled += point_cross(edges[i].from, edges[i].to);
    }
    return doubled / 2;
}
