// warp.h: the gentle bending that is left once a photograph's perspective is undone: the lens's,
// and the pincushion of the tube or the projector. It is a cubic in x and y.
#pragma once

#include "vector/geometry.h"

enum { WARP_TERMS = 10, WARP_CORNER_TERMS = 4 };

// A point moves by each shift times its term. A zeroed warp moves nothing.
typedef struct {
    point_t shifts[WARP_TERMS];
} warp_t;

typedef struct {
    float of[WARP_TERMS];
} warp_terms_t;

// The first WARP_CORNER_TERMS can take a square's corners anywhere.
static inline warp_terms_t warp_terms(point_t p)
{
    const float x = p.x, y = p.y;
    return (warp_terms_t){ { 1, x, y, x * y, x * x, y * y, x * x * x, x * x * y, x * y * y,
                             y * y * y } };
}

static inline point_t warp_point(const warp_t *warp, point_t p)
{
    const warp_terms_t terms = warp_terms(p);
    for (size_t i = 0; i < WARP_TERMS; i++) {
        p = point_add(p, point_scale(warp->shifts[i], terms.of[i]));
    }
    return p;
}
