// pace.h: how fast the mirrors take each leg of a course.
#pragma once

#include "vector/laser/course.h"

// What the timing asks of a rig's mirrors, in device units and seconds. It is well inside their
// limits: heat runs out long before peak acceleration does.
typedef struct {
    float top_speed;
    float accel;       // along strokes and round curves
    float jump_accel;  // at the ends of a jump
    float corner_kick; // the change of velocity that a corner may take at once

    float range, sample_s;
} galvo_pace_t;

galvo_pace_t pace_make(const rig_t *rig);

// Times the legs of a course, from rest to rest, at the slowest cruising speed
// that fits into `available_s`. Returns their sum. It is less if the course is so short that the
// beam would have to crawl, and more if the course cannot fit without growing very dim.
float pace_course(course_t *course, const rig_t *rig, float available_s);

// The share of a lit leg that lies behind the beam `elapsed_s` into it.
float pace_progress(const galvo_pace_t *pace, const leg_t *leg, float elapsed_s);

// Roughly the time that pace_course would give a route, from one pass that needs no memory.
// `haste` is the cruising speed as a share of the top speed.
float pace_estimate_s(const rig_t *rig, const route_t *route, float haste);
