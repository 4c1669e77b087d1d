// course.h: a route as the mirrors see it: fitted to the wall and cut to the device's field.
#pragma once

#include "vector/plan/route.h"
#include "vector/rig.h"

// One straight move in device coordinates.
typedef struct {
    point_t from, to;
    point_t heading; // of unit length, or zero if the leg goes nowhere
    float length;
    colour_t colour;
    float ink; // the light that it is due, as a length in the picture times `size`; 0 for a jump
    float ink_before; // of all earlier legs of its stroke

    // Its timing, which pace.h fills in.
    float entry_speed, top_speed, exit_speed; // device units / s
    float duration_s;
} leg_t;

// Empty, or jumps and strokes by turns: a jump is one leg, a stroke one or more. It starts with a
// jump, which may go nowhere, and ends with a stroke. A zeroed one is empty.
typedef struct {
    leg_t *legs;
    size_t count, capacity;
    float ink; // of all legs
} course_t;

static inline bool leg_is_jump(const leg_t *leg)
{
    return leg->ink == 0;
}

// A jump, until it is given ink.
static inline leg_t leg_between(point_t from, point_t to)
{
    const float length = point_distance(from, to);
    const point_t heading = point_scale(point_sub(to, from), length > 0 ? 1 / length : 0);
    return (leg_t){ .from = from, .to = to, .heading = heading, .length = length };
}

void course_free(course_t *course);

// Replaces the course with `route`, starting from the device position `start`. Returns false if
// memory runs out.
bool course_lay(course_t *course, const rig_t *rig, const route_t *route, point_t start);

// Keeps the legs that begin from `from_s` up to `to_s` of a timed course, which then needs timing
// again. None may be left.
void course_cut(course_t *course, float from_s, float to_s);
