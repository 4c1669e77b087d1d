#include "input/svg/helper/chords.h"

enum { CURVE_MAX_STEPS = 256 };

// Wang's bound.
float chords_of_curve(const path_node_t *curve, float tolerance)
{
    float bend = 0;
    for (int i = 0; i < 2; i++) {
        bend = fmaxf(bend, point_distance(point_add(curve[i - 1].at, curve[i + 1].at),
                                          point_scale(curve[i].at, 2)));
    }
    return clampf(ceilf(sqrtf(0.75f * bend / tolerance)), 1, CURVE_MAX_STEPS);
}

static point_t curve_point(const path_node_t *curve, float t)
{
    const point_t middle = point_lerp(curve[0].at, curve[1].at, t);
    return point_lerp(point_lerp(point_lerp(curve[-1].at, curve[0].at, t), middle, t),
                      point_lerp(middle, point_lerp(curve[1].at, curve[2].at, t), t), t);
}

const path_node_t *chords_add_subpath(const path_node_t *node, const path_node_t *end,
                                      float tolerance, bool closed, display_list_t *lines)
{
    const size_t before = lines->count;
    const point_t start = node->at;
    point_t last = start;
    for (node++; node < end && node->kind != NODE_MOVE; node++) {
        if (node->kind == NODE_CURVE) {
            const int steps = (int)chords_of_curve(node, tolerance);
            for (int i = 1; i < steps; i++) {
                const point_t next = curve_point(node, (float)i / (float)steps);
                display_list_add_line(lines, last, next, (pen_t){ 0 });
                last = next;
            }
            node += 2;
        }
        if (!point_equal(last, node->at)) {
            display_list_add_line(lines, last, node->at, (pen_t){ 0 });
            last = node->at;
        }
    }
    const bool needs_closing = closed && !point_equal(last, start);
    const bool is_dot = !closed && lines->count == before;
    if (needs_closing || is_dot) {
        display_list_add_line(lines, last, start, (pen_t){ 0 });
    }
    return node;
}

void chords_add(const scene_t *scene, const shape_t *shape, float tolerance, bool closed,
                display_list_t *lines)
{
    const path_node_t *node = scene->nodes + shape->first, *end = node + shape->count;
    while (node < end) {
        node = chords_add_subpath(node, end, tolerance, closed, lines);
    }
}

float chords_length(const display_list_t *lines)
{
    double length = 0;
    for (size_t i = 0; i < lines->count; i++) {
        length += point_distance(lines->segments[i].from, lines->segments[i].to);
    }
    return (float)length;
}
