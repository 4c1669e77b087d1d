// geometry.h: points, affine maps and clipping in the plane.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "base/array.h"

#define PI 3.14159265358979323846
#define PI_F 3.14159265358979323846f

typedef struct {
    float x, y;
} point_t;

// Maps p to origin + p.x * x_axis + p.y * y_axis.
typedef struct {
    point_t x_axis, y_axis, origin;
} transform_t;

// NaN gives `low`.
static inline float clampf(float value, float low, float high)
{
    // As one expression, since other forms make the planner's inner loops slower.
    return value > low ? (value < high ? value : high) : low;
}

static inline point_t point_add(point_t a, point_t b)
{
    return (point_t){ a.x + b.x, a.y + b.y };
}

static inline point_t point_sub(point_t a, point_t b)
{
    return (point_t){ a.x - b.x, a.y - b.y };
}

static inline point_t point_scale(point_t p, float factor)
{
    return (point_t){ p.x * factor, p.y * factor };
}

static inline float point_dot(point_t a, point_t b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float point_cross(point_t a, point_t b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float point_length(point_t p)
{
    return sqrtf(point_dot(p, p));
}

static inline float point_distance(point_t a, point_t b)
{
    return point_length(point_sub(a, b));
}

// The unit vector from one point towards another; zero if they are the same.
static inline point_t point_direction(point_t from, point_t to)
{
    const float distance = point_distance(from, to);
    return point_scale(point_sub(to, from), distance > 0 ? 1 / distance : 0);
}

static inline point_t point_lerp(point_t from, point_t to, float share)
{
    return point_add(from, point_scale(point_sub(to, from), share));
}

static inline bool point_equal(point_t a, point_t b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool point_is_finite(point_t p)
{
    return isfinite(p.x) && isfinite(p.y);
}

static inline point_t transform_point(const transform_t *transform, point_t p)
{
    return point_add(transform->origin, point_add(point_scale(transform->x_axis, p.x),
                                                  point_scale(transform->y_axis, p.y)));
}

// Scales, then turns anticlockwise, then moves the origin to `position`.
transform_t transform_make(point_t position, float scale, float angle_rad);

// The distance from `p` to the nearest point of a segment, which may have no length.
float point_segment_distance(point_t p, point_t from, point_t to);

// Cuts a segment down to the part inside a box, leaving ends that are inside exactly as they are.
// Returns false if nothing is left or an end is not finite.
bool clip_to_box(point_t *from, point_t *to, point_t low, point_t high);
