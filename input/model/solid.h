// solid.h: a model as triangles that hide, and edges that they may hide. Nothing depends on which
// way a face goes round, or on the mesh being closed. A zeroed solid is empty.
#pragma once

#include "input/model/triangulate.h"

typedef enum {
    EDGE_SMOOTH,   // part of the outline only where it is on the silhouette
    EDGE_DIAGONAL, // across a warped face: the same, but it is never drawn otherwise
    EDGE_SHARP,    // a crease or a border, which is always part of the outline
    EDGE_NET,      // a smooth one that is drawn with the outline; see net.h
    EDGE_LOOSE,    // a line or dot of its own
} edge_kind_t;

typedef struct {
    uint32_t from, to;     // vertices
    uint32_t triangles[2]; // on either side of a smooth edge or a diagonal; may be the same
    uint8_t kind;          // an edge_kind_t
    bool is_flipped;       // the two triangles go round in opposite ways
} solid_edge_t;

typedef struct {
    vertex_t *vertices;
    triangle_t *triangles;
    solid_edge_t *edges;
    size_t vertex_count, triangle_count, edge_count;
    bool has_guessed_face; // see triangulator_t
} solid_t;

// From a welded mesh, whose vertices the welding has `moved_by` so much. False if memory runs out;
// it has to be freed either way.
bool solid_make(solid_t *solid, const mesh_t *welded, float moved_by);
void solid_free(solid_t *solid);
