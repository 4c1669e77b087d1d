// hide.h: takes from a view's lines what its triangles cover.
#pragma once

#include "input/model/line_grid.h"
#include "input/model/triangulate.h"

// `seen` holds the triangles' vertices, as camera_project gives them. The pieces must be sorted.
void hide_pieces(line_grid_t *grid, const vertex_t *seen, const triangle_t *triangles,
                 size_t count);
