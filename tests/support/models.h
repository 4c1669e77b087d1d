// models.h: solids for the tests and benchmarks, written as OBJ text and loaded.
#pragma once

#include <stdio.h>

#include "input/drawing.h"

#define CUBE_CORNERS "v 5 0 0\nv 6 0 0\nv 6 1 0\nv 5 1 0\nv 5 0 1\nv 6 0 1\nv 6 1 1\nv 5 1 1\n"
#define CUBE CUBE_CORNERS "f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"

// A point of a surface. Both numbers run from 0 to 1.
typedef vertex_t surface_t(float along, float across);

surface_t surface_ball, surface_torus, surface_linked_ring, surface_knot;

// A grid of twice `along` by `across` triangles. Its seams have vertices of their own. `unevenness`
// moves each vertex within the surface by up to that share of a cell, and cuts the cells at random.
typedef struct {
    surface_t *surface;
    int along, across;
    float unevenness;
} patch_t;

// The caller frees the text.
char *patches_as_obj(const patch_t *patches, size_t count);

// For a live run. `style` is such as "lines=outline;view=30,20", and may be empty.
drawing_options_t model_options(const char *profile, const char *style);

// `findings` may be NULL.
model_t model_of(const char *text, const drawing_options_t *options, findings_t *findings);

// The caller frees the list.
display_list_t model_view(const model_t *model, model_pose_t pose);

// Runs of segments that join end to start.
size_t count_strokes(const display_list_t *list);
