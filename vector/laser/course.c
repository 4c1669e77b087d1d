#include "vector/laser/course.h"

#include <stdlib.h>

#include "base/array.h"
#include "vector/laser/wall.h"

#define BENT_LEG_LENGTH 0.05f // keeps the strongest pincushion within 0.0003 of its curve
#define LEAST_LENGTH 1e-6f    // a shorter line has no heading that can be trusted
#define EDGE_SLACK 1e-5f      // rounding must not cut off a line that runs along the field's edge

void course_free(course_t *course)
{
    free(course->legs);
    *course = (course_t){ 0 };
}

// There must be room, and a leg before it.
static void add_lit(course_t *course, leg_t leg)
{
    const leg_t *before = &course->legs[course->count - 1];
    leg.ink_before = before->ink_before + before->ink;
    course->legs[course->count++] = leg;
    course->ink += leg.ink;
}

typedef struct {
    course_t *course;
    wall_t wall;
    point_t pen; // where the last leg ended
} layer_t;

// Adds what is on the field of a lit leg, and a jump to it if one is needed.
static bool add_leg(layer_t *layer, point_t from, point_t to, colour_t colour, float ink)
{
    course_t *course = layer->course;
    const float whole = point_distance(from, to);
    const float range = layer->wall.rig->laser.max_range + EDGE_SLACK;
    if (!clip_to_box(&from, &to, (point_t){ -range, -range }, (point_t){ range, range })) {
        return true;
    }
    ink *= whole > 0 ? point_distance(from, to) / whole : 1;
    if (ink < LEAST_LENGTH) {
        return true;
    }
    if (!ARRAY_RESERVE(course->legs, course->capacity, course->count + 2)) {
        return false;
    }
    if (course->count == 0 || point_distance(layer->pen, from) > EDGE_SLACK) {
        course->legs[course->count++] = leg_between(layer->pen, from);
    }
    leg_t leg = leg_between(from, to);
    leg.colour = colour;
    leg.ink = ink;
    add_lit(course, leg);
    layer->pen = to;
    return true;
}

static bool add_line(layer_t *layer, point_t from, point_t to, colour_t colour)
{
    const float length = point_distance(from, to);
    const float ink = layer->wall.rig->size * (point_equal(from, to) ? DOT_INK_LENGTH : length);
    const size_t pieces = wall_is_affine(&layer->wall) ? 1 : 1 + (size_t)(length / BENT_LEG_LENGTH);
    point_t start = wall_to_device(&layer->wall, from);
    for (size_t i = 1; i <= pieces; i++) {
        const point_t next = i == pieces ? to : point_lerp(from, to, (float)i / (float)pieces);
        const point_t end = wall_to_device(&layer->wall, next);
        if (!add_leg(layer, start, end, colour, ink / (float)pieces)) {
            return false;
        }
        start = end;
    }
    return true;
}

bool course_lay(course_t *course, const rig_t *rig, const route_t *route, point_t start)
{
    layer_t layer = { course, wall_make(rig), start };
    course->count = 0;
    course->ink = 0;
    for (size_t i = 1; i < route->count; i++) {
        point_t from = route->points[i - 1].at, to = route->points[i].at;
        const colour_t given = route->points[i].colour;
        const colour_t colour = { clampf(given.r, 0, 1), clampf(given.g, 0, 1),
                                  clampf(given.b, 0, 1) };
        if (colour_is_lit(colour) &&
            clip_to_box(&from, &to, (point_t){ -1, -1 }, (point_t){ 1, 1 }) &&
            !add_line(&layer, from, to, colour)) {
            return false;
        }
    }
    return true;
}

void course_cut(course_t *course, float from_s, float to_s)
{
    const size_t count = course->count;
    const point_t start = course->legs[0].from;
    float at_s = 0;
    course->count = 0;
    course->ink = 0;
    for (size_t i = 0; i < count && at_s < to_s; i++) {
        const leg_t leg = course->legs[i];
        if (at_s >= from_s && !leg_is_jump(&leg)) {
            if (course->count == 0) {
                course->legs[course->count++] = leg_between(start, leg.from);
            } else if (leg.ink_before == 0) {
                course->legs[course->count++] = course->legs[i - 1];
            }
            add_lit(course, leg);
        }
        at_s += leg.duration_s;
    }
}
