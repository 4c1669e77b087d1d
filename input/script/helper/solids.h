// solids.h: convex shapes that hide lines from an eye at the origin. A zeroed set is empty.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "input/script/helper/space.h"

enum { MAX_SOLIDS = 256, SOLID_MAX_CORNERS = 32 };

// Its inside is where dot_product(normal, v) + offset is above 0.
typedef struct {
    vector_t normal;
    double offset;
} half_space_t;

// What a solid hides is inside all of its bounds: its near faces, and the planes from the eye
// through its outline.
typedef struct {
    half_space_t *bounds;
    size_t bound_count, bound_capacity;
    size_t ends[MAX_SOLIDS]; // where each solid's bounds end
    size_t count;
} solids_t;

// A part of a line, in shares of the way along it.
typedef struct {
    double start, end;
} stretch_t;

void solids_clear(solids_t *solids);

// Adds the smallest convex shape that holds the corners, which may be flat. One that the eye is
// inside hides nothing. False if there is no room or no memory.
bool solids_add(solids_t *solids, const vector_t *corners, size_t corner_count);

// Gives the parts of a line that can be seen, in order, and returns how many there are. A line on
// a solid's near surface can be seen.
size_t solids_leave(const solids_t *solids, vector_t from, vector_t to,
                    stretch_t seen[MAX_SOLIDS + 1]);
