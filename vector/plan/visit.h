// visit.h: one way of drawing a stroke, and what it costs to get from one stroke to the next.
#pragma once

#include "vector/plan/route.h"
#include "vector/plan/strokes.h"

// An end of a visit. `outward` is the unit vector that points away from the ink; zero for a dot.
typedef struct {
    point_t at, outward;
} port_t;

// The points that a visit passes. Counted on past its ends, a closed stroke comes round again and
// an open one turns back. Lines that are passed twice get half of their light each time.
typedef struct {
    int32_t first, last;
} span_t;

typedef struct {
    uint32_t stroke;
    span_t span;
    bool reversed; // goes from the span's last point to its first
    port_t in, out;
    float link; // the cost of going on to the next visit
} visit_t;

visit_t visit_make(const strokes_t *strokes, uint32_t stroke, span_t span, bool reversed);

// The stroke from its first point to its last.
visit_t visit_plain(const strokes_t *strokes, uint32_t stroke);

// The same visit, drawn the other way.
static inline visit_t visit_flip(visit_t visit)
{
    return (visit_t){ visit.stroke, visit.span, !visit.reversed, visit.out, visit.in, visit.link };
}

// The cost of the jump between two ports and of the turns at its ends; the same both ways.
static inline float link_cost(const route_costs_t *costs, const port_t *a, const port_t *b)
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

// The cost of a visit between two ports, for comparing it with others of the same stroke.
float visit_cost(const strokes_t *strokes, const visit_t *visit, const route_costs_t *costs,
                 const port_t *before, const port_t *after);

// The cheapest way to draw a stroke between two ports.
visit_t visit_cheapest(const strokes_t *strokes, uint32_t stroke, const route_costs_t *costs,
                       const port_t *before, const port_t *after);

// Adds a visit to a route that has room for twice its stroke's points, leaving out those whose
// salience is at most `tolerance`; a negative one keeps all. Returns how many it left out.
size_t visit_draw(const visit_t *visit, const strokes_t *strokes, float tolerance, route_t *route);
