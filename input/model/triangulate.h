// triangulate.h: cuts faces into triangles. They may be concave, warped, or bridged to a hole.
#pragma once

#include "input/model/mesh.h"

typedef struct {
    uint32_t corners[3]; // vertices
} triangle_t;

typedef struct {
    point_t at;
    uint32_t before, after;
} ring_corner_t;

// Serves all the faces of one mesh. A zeroed one is ready.
typedef struct {
    ring_corner_t *ring;
    size_t capacity;
    size_t steps;
    bool gave_up; // there was too much work, so some concave face was cut as if it were convex
} triangulator_t;

// Writes two triangles fewer than the face has corners, which go round as it does. False if memory
// runs out.
bool triangulate(triangulator_t *triangulator, const mesh_t *mesh, const element_t *face,
                 vertex_t normal, triangle_t *triangles);

void triangulator_free(triangulator_t *triangulator);
