// galvo_route.h: a route as the mirrors see it: fitted to the wall and cut to the device's field.
#pragma once

#include "vector/plan/route.h"
#include "vector/rig.h"

// One straight move in device coordinates.
typedef struct {
    point_t from, to;
    point_t heading; // of unit length, or zero if the move goes nowhere
    float length;
    colour_t colour;
    float ink; // the light that it is due, as a length in the picture times `size`; 0 for a jump
    float ink_before; // of all earlier moves of its stroke
    float slowing;    // as in route.h
    float clearance;  // of `to`, from the margin of the nearest keep-out zone

    // Its timing, which pace.h fills in.
    float entry_speed, top_speed, exit_speed; // device units / s
    float passing_speed;                      // the most at which it may go on to the next move
    float accel;                              // device units / s^2, along a line
    float duration_s;
    float stretch; // it is played this many times as slowly as it is timed
} galvo_move_t;

// Empty, or jumps and strokes by turns: a jump is one move, a stroke one or more. It starts with a
// jump, which may go nowhere, and ends with a stroke. A zeroed one is empty.
typedef struct {
    galvo_move_t *moves;
    size_t count, capacity;
    float ink; // of all moves
} galvo_route_t;

static inline bool move_is_jump(const galvo_move_t *move)
{
    return move->ink == 0;
}

static inline float move_played_s(const galvo_move_t *move)
{
    return move->duration_s * move->stretch;
}

// A jump, until it is given ink.
static inline galvo_move_t move_between(point_t from, point_t to)
{
    const float length = point_distance(from, to);
    const point_t heading = point_scale(point_sub(to, from), length > 0 ? 1 / length : 0);
    return (galvo_move_t){
        .from = from, .to = to, .heading = heading, .length = length, .clearance = INFINITY
    };
}

void galvo_route_free(galvo_route_t *route);

// Replaces the route with `planned`, starting from the device position `start`. Returns false if
// memory runs out.
bool galvo_route_make(galvo_route_t *route, const rig_t *rig, const route_t *planned,
                      point_t start);

// Keeps the moves that begin from `from_s` up to `to_s` of a timed route, which then needs timing
// again. None may be left.
void galvo_route_cut(galvo_route_t *route, float from_s, float to_s);
