// affine.h: joining and undoing transforms.
#pragma once

#include "vector/geometry.h"

#define AFFINE_IDENTITY ((transform_t){ { 1, 0 }, { 0, 1 }, { 0, 0 } })

// Maps a step between two points.
static inline point_t affine_step(const transform_t *transform, point_t step)
{
    return point_add(point_scale(transform->x_axis, step.x),
                     point_scale(transform->y_axis, step.y));
}

// Applies `inner` first.
static inline transform_t affine_compose(const transform_t *outer, transform_t inner)
{
    return (transform_t){ affine_step(outer, inner.x_axis), affine_step(outer, inner.y_axis),
                          transform_point(outer, inner.origin) };
}

// By how much it stretches lengths, as a mean over their directions.
static inline float affine_scale(const transform_t *transform)
{
    return sqrtf(fabsf(point_cross(transform->x_axis, transform->y_axis)));
}

// If it flattens the plane, the result is not finite.
static inline transform_t affine_inverse(const transform_t *transform)
{
    const point_t x = transform->x_axis, y = transform->y_axis;
    const float factor = 1 / point_cross(x, y);
    transform_t inverse = { .x_axis = point_scale((point_t){ y.y, -x.y }, factor),
                            .y_axis = point_scale((point_t){ -y.x, x.x }, factor) };
    inverse.origin = point_scale(affine_step(&inverse, transform->origin), -1);
    return inverse;
}
