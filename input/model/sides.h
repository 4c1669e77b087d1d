// sides.h: the sides of a mesh's faces, before those that lie together are paired into edges.
#pragma once

#include "input/model/mesh.h"

// Vertices and sides that are nearer than this, in the unit sphere, were meant to meet.
#define SEAM_WIDTH 1e-4f

typedef struct {
    uint32_t from, to; // vertices, in the order in which the face goes round
    uint32_t triangle; // one that faces the way that the face does here
    vertex_t normal;   // of the whole face; zero if that has no area
    bool is_diagonal;  // the file has no edge here
} side_t;

// A zeroed one is empty.
typedef struct {
    side_t *items;
    size_t count, capacity;
} sides_t;

// These two return false if memory runs out.
bool sides_add(sides_t *sides, side_t side);

// Takes sides that have found no partner. It joins their ends where those nearly meet, and cuts
// each where the end of another lies on it, so that the two banks of a seam get the same vertices.
bool sides_mend(const sides_t *lone, const mesh_t *mesh, sides_t *mended);
