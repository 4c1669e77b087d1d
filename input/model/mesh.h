// mesh.h: a 3D model as its file lists it. Y is up. A zeroed mesh is empty.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "input/style.h"
#include "vector/geometry.h"

typedef struct {
    float x, y, z;
} vertex_t;

// A face, or an open line, through `count` corners from `first` on. One corner alone is a dot.
typedef struct {
    uint32_t first, count;
    bool is_face;
} element_t;

typedef struct {
    // Vertices count from the first, since a survey's map coordinates are too fine for a float.
    double origin[3];
    vertex_t *vertices;
    size_t vertex_count, vertex_capacity;
    uint32_t *corners; // indices of vertices
    size_t corner_count, corner_capacity;
    element_t *elements;
    size_t element_count, element_capacity;
} mesh_t;

void mesh_free(mesh_t *mesh);

// Turns `up` to Y, and centres the mesh and scales it into the unit sphere. Returns the radius that
// it had, and leaves its old centre in `origin`, turned likewise. It must have an element.
float mesh_normalise(mesh_t *mesh, up_axis_t up);

// A face's normal, as long as twice its area. Zero for a line, or for a face that has collapsed.
vertex_t mesh_area(const mesh_t *mesh, const element_t *element);

// How many edges it has. A dot counts as one, from its corner to itself.
static inline size_t element_sides(const element_t *element)
{
    return element->is_face || element->count == 1 ? element->count : element->count - 1;
}

// The vertex at a corner, counting on round the element.
static inline uint32_t mesh_corner(const mesh_t *mesh, const element_t *element, size_t corner)
{
    return mesh->corners[element->first + corner % element->count];
}

static inline vertex_t vertex_add(vertex_t a, vertex_t b)
{
    return (vertex_t){ a.x + b.x, a.y + b.y, a.z + b.z };
}

static inline vertex_t vertex_sub(vertex_t a, vertex_t b)
{
    return (vertex_t){ a.x - b.x, a.y - b.y, a.z - b.z };
}

static inline vertex_t vertex_scale(vertex_t v, float factor)
{
    return (vertex_t){ v.x * factor, v.y * factor, v.z * factor };
}

static inline float vertex_dot(vertex_t a, vertex_t b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vertex_t vertex_cross(vertex_t a, vertex_t b)
{
    return (vertex_t){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline float vertex_length(vertex_t v)
{
    return sqrtf(vertex_dot(v, v));
}

// Zero stays zero.
static inline vertex_t vertex_unit(vertex_t v)
{
    const float length = vertex_length(v);
    return vertex_scale(v, length > 0 ? 1 / length : 0);
}

// Exact at both ends.
static inline vertex_t vertex_lerp(vertex_t from, vertex_t to, float share)
{
    return vertex_add(vertex_scale(from, 1 - share), vertex_scale(to, share));
}

static inline point_t vertex_flat(vertex_t v)
{
    return (point_t){ v.x, v.y };
}
