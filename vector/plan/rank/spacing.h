// spacing.h: how far a place is from the lines that have been chosen so far.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "vector/geometry.h"

// No dash is longer than the first, and no distance is reported as more than the second.
#define SPACING_LONGEST_DASH 0.06f
#define SPACING_FURTHEST 0.2f

enum { SPACING_SIDE = 24, SPACING_CELLS = SPACING_SIDE * SPACING_SIDE };

// A short stretch of a line.
typedef struct spacing_dash {
    point_t at;      // its middle, on the screen
    point_t heading; // a unit vector, or zero for a mark too small to have a direction
    float half_length;
    const struct spacing_dash *next; // in its cell
} dash_t;

// A zeroed one is empty.
typedef struct {
    const dash_t *cells[SPACING_CELLS];
} spacing_t;

// The cell that holds a place on the screen.
size_t spacing_cell(point_t p);

// The dash must stay where it is for as long as the index is used.
void spacing_add(spacing_t *spacing, dash_t *dash);

// From the middle of a dash to the nearest that was added. One that runs another way counts as
// further off, since it does not stand in for this one: cross-hatching keeps both its layers.
float spacing_distance(const spacing_t *spacing, const dash_t *dash);
