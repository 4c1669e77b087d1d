#include "vector/geometry.h"

transform_t transform_make(point_t position, float scale, float angle_rad)
{
    const float c = scale * cosf(angle_rad), s = scale * sinf(angle_rad);
    return (transform_t){ .x_axis = { c, s }, .y_axis = { -s, c }, .origin = position };
}

float point_segment_distance(point_t p, point_t from, point_t to)
{
    const point_t along = point_sub(to, from);
    const float length_squared = point_dot(along, along);
    const float share =
        length_squared > 0 ? point_dot(point_sub(p, from), along) / length_squared : 0;
    return point_distance(p, point_lerp(from, to, clampf(share, 0, 1)));
}

// Clips against one edge: keeps the side where sign * along <= sign * edge.
static bool clip_edge(float *along[2], float *across[2], float edge, float sign)
{
    const bool out[2] = { sign * *along[0] > sign * edge, sign * *along[1] > sign * edge };
    if (out[0] == out[1]) {
        return !out[0];
    }
    // Measured from the end that stays, and in double, so that a far end costs no precision.
    const int cut = out[0] ? 0 : 1, kept = 1 - cut;
    const double share = ((double)edge - *along[kept]) / ((double)*along[cut] - *along[kept]);
    *across[cut] = (float)(*across[kept] + share * ((double)*across[cut] - *across[kept]));
    *along[cut] = edge;
    return true;
}

bool clip_to_box(point_t *from, point_t *to, point_t low, point_t high)
{
    float *x[2] = { &from->x, &to->x }, *y[2] = { &from->y, &to->y };
    if (!point_is_finite(*from) || !point_is_finite(*to)) {
        return false;
    }
    if (!clip_edge(x, y, high.x, 1) || !clip_edge(x, y, low.x, -1) || !clip_edge(y, x, high.y, 1)) {
        return false;
    }
    return clip_edge(y, x, low.y, -1);
}
