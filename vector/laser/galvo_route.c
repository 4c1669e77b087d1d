#include "vector/laser/galvo_route.h"

#include <stdlib.h>

#include "base/array.h"
#include "vector/laser/keep_out.h"
#include "vector/laser/wall.h"
#include "vector/laser/zone_cut.h"
#include "vector/laser/zone_spans.h"

#define NEAR_ZONE 0.08f // beyond the margin; nearer than this, the beam may have to slow down
#define NEAR_MOVE_LENGTH 0.04f // there, so that its speed can follow its clearance
#define LEAST_LENGTH 1e-6f     // a shorter line has no heading that can be trusted
#define EDGE_SLACK 1e-5f       // rounding must not cut off a line that runs along the field's edge

void galvo_route_free(galvo_route_t *route)
{
    free(route->moves);
    *route = (galvo_route_t){ 0 };
}

// There must be room, and a move before it.
static void add_lit(galvo_route_t *route, galvo_move_t move)
{
    const galvo_move_t *before = &route->moves[route->count - 1];
    move.ink_before = before->ink_before + before->ink;
    route->moves[route->count++] = move;
    route->ink += move.ink;
}

typedef struct {
    galvo_route_t *route;
    wall_t wall;
    point_t pen;   // where the last move ended
    float slowing; // of the line that is being added
} route_builder_t;

// Adds what is on the field of a lit move, and a jump to it if one is needed.
static bool add_move(route_builder_t *builder, point_t from, point_t to, colour_t colour, float ink)
{
    galvo_route_t *route = builder->route;
    const float whole = point_distance(from, to);
    const float range = builder->wall.rig->laser.max_range + EDGE_SLACK;
    if (!clip_to_box(&from, &to, (point_t){ -range, -range }, (point_t){ range, range })) {
        return true;
    }
    ink *= whole > 0 ? point_distance(from, to) / whole : 1;
    if (ink < LEAST_LENGTH) {
        return true;
    }
    if (!ARRAY_RESERVE(route->moves, route->capacity, route->count + 2)) {
        return false;
    }
    if (route->count == 0 || point_distance(builder->pen, from) > EDGE_SLACK) {
        route->moves[route->count++] = move_between(builder->pen, from);
    }
    galvo_move_t move = move_between(from, to);
    move.colour = colour;
    move.ink = ink;
    move.slowing = builder->slowing;
    add_lit(route, move);
    builder->pen = to;
    return true;
}

static bool add_straight(route_builder_t *builder, point_t from, point_t to, colour_t colour,
                         float ink)
{
    const laser_rig_t *laser = &builder->wall.rig->laser;
    const bool near_zone = keep_out_touches(laser, from, to, laser->keep_out_margin + NEAR_ZONE);
    const size_t pieces = near_zone ? 1 + (size_t)(point_distance(from, to) / NEAR_MOVE_LENGTH) : 1;
    point_t start = from;
    for (size_t i = 1; i <= pieces; i++) {
        const point_t end = i == pieces ? to : point_lerp(from, to, (float)i / (float)pieces);
        if (!add_move(builder, start, end, colour, ink / (float)pieces)) {
            return false;
        }
        start = end;
    }
    return true;
}

static bool add_line(route_builder_t *builder, point_t from, point_t to, colour_t colour,
                     float extra_ink)
{
    const float length = point_distance(from, to);
    const float ink =
        builder->wall.rig->size * (point_equal(from, to) ? DOT_INK_LENGTH : length + extra_ink);
    const size_t pieces = wall_straight_pieces(&builder->wall, length);
    point_t start = wall_to_device(&builder->wall, from);
    for (size_t i = 1; i <= pieces; i++) {
        const point_t next = i == pieces ? to : point_lerp(from, to, (float)i / (float)pieces);
        const point_t end = wall_to_device(&builder->wall, next);
        if (!add_straight(builder, start, end, colour, ink / (float)pieces)) {
            return false;
        }
        start = end;
    }
    return true;
}

bool galvo_route_make(galvo_route_t *route, const rig_t *rig, const route_t *planned, point_t start)
{
    route_builder_t builder = { route, wall_make(rig), .pen = start };
    route->count = 0;
    route->ink = 0;
    for (size_t i = 1; i < planned->count; i++) {
        point_t from = planned->points[i - 1].at, to = planned->points[i].at;
        const colour_t colour = colour_clamp(planned->points[i].colour);
        if (!colour_is_lit(colour) ||
            !clip_to_box(&from, &to, (point_t){ -1, -1 }, (point_t){ 1, 1 })) {
            continue;
        }
        builder.slowing = planned->points[i].slowing;
        if (!add_line(&builder, from, to, colour, planned->points[i].extra_ink)) {
            return false;
        }
    }
    for (galvo_move_t *move = route->moves; move < route->moves + route->count; move++) {
        const float clearance =
            zone_side_distance(&rig->laser, move->to) - rig->laser.keep_out_margin;
        move->clearance = clampf(clearance, ZONE_CUT_BERTH, INFINITY);
    }
    return true;
}

void galvo_route_cut(galvo_route_t *route, float from_s, float to_s)
{
    const size_t count = route->count;
    const point_t start = route->moves[0].from;
    float at_s = 0;
    route->count = 0;
    route->ink = 0;
    for (size_t i = 0; i < count && at_s < to_s; i++) {
        const galvo_move_t move = route->moves[i];
        if (at_s >= from_s && !move_is_jump(&move)) {
            if (route->count == 0) {
                route->moves[route->count++] = move_between(start, move.from);
            } else if (move.ink_before == 0) {
                route->moves[route->count++] = route->moves[i - 1];
            }
            add_lit(route, move);
        }
        at_s += move_played_s(&move);
    }
}
