// plane.h: runs of points, kept as an array for each axis so that work on them can be vectorised.
#pragma once

#include <stdbool.h>

#include "vector/geometry.h"
#include "vector/scope/fir.h"

typedef struct {
    float *x, *y;
} plane_t;

// A symmetric matrix (xx xy; xy yy) for each point.
typedef struct {
    float *xx, *xy, *yy;
} weights_t;

// One block of memory that is cut into arrays. A zeroed one may be freed.
typedef struct {
    float *memory;
    size_t margin, stride, taken, array_count;
} array_pool_t;

// Each array starts zeroed, and may be indexed from -margin to `length` + margin. Returns false if
// memory runs out.
bool array_pool_init(array_pool_t *pool, size_t array_count, size_t length, size_t margin);
void array_pool_free(array_pool_t *pool);

// These take two arrays and three.
plane_t array_pool_plane(array_pool_t *pool);
weights_t array_pool_weights(array_pool_t *pool);

static inline point_t plane_get(plane_t plane, ptrdiff_t n)
{
    return (point_t){ plane.x[n], plane.y[n] };
}

static inline void plane_set(plane_t plane, ptrdiff_t n, point_t p)
{
    plane.x[n] = p.x;
    plane.y[n] = p.y;
}

// The rest work on the points from `first` up to `end`. `out` and `in` must not overlap.
void plane_clear(plane_t out, ptrdiff_t first, ptrdiff_t end);
void plane_copy(plane_t out, plane_t in, ptrdiff_t first, ptrdiff_t end);
void plane_scale(plane_t out, float factor, ptrdiff_t first, ptrdiff_t end);

// out = keep * out + factor * in
void plane_mix(plane_t out, float keep, float factor, plane_t in, ptrdiff_t first, ptrdiff_t end);

void plane_weigh(plane_t out, weights_t weights, plane_t in, ptrdiff_t first, ptrdiff_t end);
void plane_filter(plane_t out, const fir_t *fir, plane_t in, ptrdiff_t first, ptrdiff_t end);
void plane_add_filtered(plane_t out, const fir_t *fir, plane_t in, ptrdiff_t first, ptrdiff_t end);

// Over the first `count` points.
point_t plane_mean(plane_t plane, ptrdiff_t count);
float plane_dot(plane_t a, plane_t b, ptrdiff_t count);

// Fills `margin` points before and after the first `count`, as if those went round and round.
void plane_wrap(plane_t plane, ptrdiff_t count, ptrdiff_t margin);
