// wireframe.h: a model's edges, each once, on a turntable. A zeroed wireframe is empty.
#pragma once

#include "input/model/mesh.h"
#include "input/reduce.h"

// How long a turn takes.
#define WIREFRAME_TURN_S 8.0

// Within the unit sphere. The normals are those of the first two faces that share the edge.
typedef struct {
    vertex_t from, to;
    vertex_t normals[2];
    unsigned face_count;
} wireframe_edge_t;

typedef struct {
    wireframe_edge_t *edges;
    size_t count;
    transform_t fit; // holds for the whole turn
} wireframe_t;

// Finds the edges of a mesh, which it centres and scales. With more than `budget` of them, it
// merges neighbouring vertices until at most `target` are left. False if memory runs out.
bool wireframe_make(wireframe_t *wireframe, mesh_t *mesh, size_t budget, size_t target,
                    reduction_t *reduction);

void wireframe_free(wireframe_t *wireframe);

// Adds the view after a share of a whole turn. Edges that say little about the shape from there
// are scenery, for an overloaded beam to give up first.
void wireframe_draw(const wireframe_t *wireframe, float turns, display_list_t *list);

// Sets `fit` from the edges.
void wireframe_fit(wireframe_t *wireframe);
