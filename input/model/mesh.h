// mesh.h: a 3D model as its file lists it. Y is up. A zeroed mesh is empty.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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
