// pace.h: how fast the mirrors take each move of a route.
#pragma once

#include "vector/laser/galvo_route.h"

// What the timing asks of a rig's mirrors, in device units and seconds. It is well inside their
// limits: heat runs out long before peak acceleration does. The figures are the weaker mirror's.
typedef struct {
    float top_speed;
    float accel;       // along strokes and round curves
    float jump_accel;  // at the ends of a hurried jump
    float corner_kick; // the change of velocity that a corner may take at once

    // What a unit of each along either axis counts for against those figures: 1 for the weaker.
    point_t speed_use, accel_use;

    // Near a keep-out zone the beam takes this long to cover its clearance, so that the guard
    // leaves it lit: within a stroke, and at an end, from which a jump may cross the zone.
    float passing_s, ending_s;

    float range, sample_s;
} galvo_pace_t;

galvo_pace_t pace_make(const rig_t *rig);

// Times the moves of a route, from rest to rest, at the slowest cruising speed that fits into
// `available_s`. Returns their sum. It is less if the route is so short that the beam would have to
// crawl, and more if the route cannot fit without growing very dim.
float pace_route(galvo_route_t *route, const rig_t *rig, float available_s);

// The share of a lit move that lies behind the beam `elapsed_s` into it.
float pace_progress(const galvo_move_t *move, float elapsed_s);

// Roughly the time that pace_route would give a route, from one pass that needs no memory.
// `speed_share` is the cruising speed as a share of the top speed. No stroke, with the jump to it,
// counts as less than `least_stroke_s`.
float pace_estimate_s(const rig_t *rig, const route_t *route, float speed_share,
                      float least_stroke_s);
