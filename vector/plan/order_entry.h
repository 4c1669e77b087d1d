// order_entry.h: an entry in the order of strokes: which stroke, which way and from where it is
// drawn, and what it costs to get from there to the next.
#pragma once

#include "vector/plan/route.h"
#include "vector/plan/strokes.h"

// Where a stroke is begun or left. `outward` is the unit vector that points away from the ink; zero
// for a dot.
typedef struct {
    point_t at, outward;
} stroke_end_t;

// The points that an entry passes. Counted on past its ends, a closed stroke comes round again and
// an open one turns back. Lines that are passed twice get half of their light each time.
typedef struct {
    int32_t first, last;
} point_range_t;

typedef struct {
    uint32_t stroke;
    point_range_t range;
    bool reversed; // goes from the range's last point to its first
    stroke_end_t in, out;
    float link; // the cost of going on to the next entry
} order_entry_t;

order_entry_t entry_make(const strokes_t *strokes, uint32_t stroke, point_range_t range,
                         bool reversed);

// The stroke from its first point to its last.
order_entry_t entry_plain(const strokes_t *strokes, uint32_t stroke);

// The same entry, drawn the other way.
static inline order_entry_t entry_flip(order_entry_t entry)
{
    return (order_entry_t){ entry.stroke, entry.range, !entry.reversed,
                            entry.out,    entry.in,    entry.link };
}

// The cost of the jump between two ends and of the turns into and out of it; the same both ways.
static inline float link_cost(const route_costs_t *costs, const stroke_end_t *a,
                              const stroke_end_t *b)
{
    const point_t jump = point_sub(b->at, a->at);
    const float length = point_length(jump);
    if (length < 2 * WELD_DISTANCE) {
        return costs->per_turn * (1 + point_dot(a->outward, b->outward));
    }
    const float cosines = point_dot(point_sub(a->outward, b->outward), jump) / length;
    return costs->per_jump + costs->per_root_length * sqrtf(length) + costs->per_length * length +
           costs->per_turn * (2 - cosines);
}

// The cost of an entry between two ends, for comparing it with others of the same stroke.
float entry_cost(const strokes_t *strokes, const order_entry_t *entry, const route_costs_t *costs,
                 const stroke_end_t *before, const stroke_end_t *after);

// The cheapest way to draw a stroke between two ends.
order_entry_t entry_cheapest(const strokes_t *strokes, uint32_t stroke, const route_costs_t *costs,
                             const stroke_end_t *before, const stroke_end_t *after);

// Adds an entry to a route that has room for twice its stroke's points, leaving out those whose
// salience is at most `tolerance`; a negative one keeps all. Returns how many it left out.
size_t entry_draw(const order_entry_t *entry, const strokes_t *strokes, float tolerance,
                  route_t *route);
