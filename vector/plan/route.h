// route.h: a picture's strokes in order, with the jumps between them, in display-list coordinates.
#pragma once

#include <stddef.h>

#include "vector/display_list.h"

// The beam moves straight to `at` in this colour. Black is a jump. A lit move that goes nowhere is
// a dot.
typedef struct {
    point_t at;
    colour_t colour;
    float extra_ink; // for a line so short that it would be too faint, as a further length
    uint8_t tier;    // of the stroke that it draws, or jumps to
    float slowing;   // the share by which it should take longer than usual; negative to hurry it
} route_point_t;

// Starts with a jump, from wherever the frame before it ended, and ends lit. It may be empty.
typedef struct {
    route_point_t *points;
    size_t count, capacity;
} route_t;

// What the order of strokes should avoid, in any one unit. A jump of length d costs
// per_jump + per_root_length * sqrt(d) + per_length * d; a turn costs per_turn * (1 - cos angle).
typedef struct {
    float per_jump, per_root_length, per_length, per_turn;
    float per_retrace; // for each length of line drawn twice to shorten a jump; 0 forbids it
} route_costs_t;

// How many times as long as usual a move should take.
static inline float route_slowness(const route_point_t *to)
{
    return 1 + to->slowing;
}

// The length of line that the move to point `index` (1 or more) is due light for: none for a
// jump, and DOT_INK_LENGTH for a dot.
static inline float route_move_length(const route_t *route, size_t index)
{
    const route_point_t *to = &route->points[index];
    if (!colour_is_lit(to->colour)) {
        return 0;
    }
    return point_equal(to[-1].at, to->at) ? DOT_INK_LENGTH
                                          : point_distance(to[-1].at, to->at) + to->extra_ink;
}
