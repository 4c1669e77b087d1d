// weld.h: vertices that fall in one cell of a grid become one. The finest grid only joins the
// copies that exporters make at seams; coarser ones reduce the model.
#pragma once

#include "input/model/mesh.h"
#include "input/reduce.h"

// Fills `welded` from a mesh in the unit sphere. It has no unused vertex and no side without
// length, so a face may be left with two corners. With more than `budget` edges, at most `target`
// are kept. The reduction counts edges, and moves in the mesh's units. False if memory runs out;
// `welded` has to be freed either way.
bool mesh_weld(const mesh_t *mesh, size_t budget, size_t target, mesh_t *welded,
               reduction_t *reduction);
