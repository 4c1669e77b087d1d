// box.h: upright bounding boxes.
#pragma once

#include "vector/geometry.h"

typedef struct {
    point_t low, high;
} box_t;

static inline box_t box_empty(void)
{
    return (box_t){ { INFINITY, INFINITY }, { -INFINITY, -INFINITY } };
}

static inline bool box_is_empty(box_t box)
{
    return box.low.x > box.high.x || box.low.y > box.high.y;
}

static inline void box_include(box_t *box, point_t p)
{
    box->low =
        (point_t){ p.x < box->low.x ? p.x : box->low.x, p.y < box->low.y ? p.y : box->low.y };
    box->high =
        (point_t){ p.x > box->high.x ? p.x : box->high.x, p.y > box->high.y ? p.y : box->high.y };
}

static inline box_t box_overlap(box_t a, box_t b)
{
    return (box_t){ { fmaxf(a.low.x, b.low.x), fmaxf(a.low.y, b.low.y) },
                    { fminf(a.high.x, b.high.x), fminf(a.high.y, b.high.y) } };
}

static inline box_t box_grown(box_t box, float margin)
{
    const point_t step = { margin, margin };
    return (box_t){ point_sub(box.low, step), point_add(box.high, step) };
}

static inline bool box_contains(box_t outer, box_t inner)
{
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y &&
           outer.high.x >= inner.high.x && outer.high.y >= inner.high.y;
}

static inline point_t box_size(box_t box)
{
    return point_sub(box.high, box.low);
}

static inline point_t box_centre(box_t box)
{
    return point_scale(point_add(box.low, box.high), 0.5f);
}

static inline box_t box_around(point_t centre, point_t half_size)
{
    return (box_t){ point_sub(centre, half_size), point_add(centre, half_size) };
}

// 0 for a point inside it.
static inline float box_distance(box_t box, point_t p)
{
    const point_t nearest = { clampf(p.x, box.low.x, box.high.x),
                              clampf(p.y, box.low.y, box.high.y) };
    return point_distance(p, nearest);
}

static inline float box_longer_side(box_t box)
{
    return fmaxf(box.high.x - box.low.x, box.high.y - box.low.y);
}

// Moves the box's centre to the origin, and makes its longer side reach `extent` either way.
static inline transform_t box_fit(box_t box, float extent)
{
    const float side = box_longer_side(box);
    const float scale = side > 1e-20f ? 2 * extent / side : 1;
    return (transform_t){ { scale, 0 },
                          { 0, scale },
                          point_scale(point_add(box.low, box.high), -scale / 2) };
}
