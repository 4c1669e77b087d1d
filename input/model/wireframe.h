// wireframe.h: a model's edges, each once, with nothing hidden. A zeroed wireframe is empty.
#pragma once

#include "input/model/camera.h"
#include "vector/display_list.h"

// The normals are those of the first two faces that share the edge.
typedef struct {
    vertex_t from, to;
    vertex_t normals[2];
    unsigned face_count;
} wireframe_edge_t;

typedef struct {
    wireframe_edge_t *edges;
    size_t count;
} wireframe_t;

// From a welded mesh with `edge_count` edges. False if memory runs out.
bool wireframe_make(wireframe_t *wireframe, const mesh_t *welded, size_t edge_count);
void wireframe_free(wireframe_t *wireframe);

// Edges that say little about the shape from there are scenery, for an overloaded beam to give up
// first.
void wireframe_draw(const wireframe_t *wireframe, const camera_t *camera, display_list_t *list);
