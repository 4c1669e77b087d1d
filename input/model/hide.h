// hide.h: takes from a view's lines what its triangles cover.
#pragma once

#include "input/model/line_grid.h"
#include "input/model/solid.h"

// A triangle reaches this far past its sides, to hide an edge that is exactly behind one of them.
#define HIDING_OVERLAP 2e-5f

// Five bounds of 11 bits, so that one subtraction compares them all.
typedef uint64_t bounds_t;

// A zeroed one is ready. It keeps its memory from one view to the next.
typedef struct {
    bounds_t *of_vertices, *of_pieces;
    uint32_t *near; // the pieces that one triangle may hide
    size_t vertex_capacity, piece_capacity, near_capacity;
} hider_t;

// `seen` holds the solid's vertices, as camera_project gives them. The grid must be sorted. False
// if memory runs out.
bool hide_pieces(hider_t *hider, line_grid_t *grid, const solid_t *solid, const vertex_t *seen);

void hider_free(hider_t *hider);
