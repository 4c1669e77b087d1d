#include "vector/plan/visit.h"

// A loop is tried at no more than this many of its points.
enum { MAX_ENTRIES = 16 };

visit_t visit_make(const strokes_t *strokes, uint32_t stroke, uint32_t entry, bool reversed)
{
    const stroke_point_t *points = &strokes->points[strokes->items[stroke].first];
    const uint32_t last = entry > 0 ? entry : strokes->items[stroke].count - 1;
    const visit_t visit = {
        .stroke = stroke,
        .entry = entry,
        .in = { points[entry].at, point_direction(points[entry + 1].at, points[entry].at) },
        .out = { points[last].at, point_direction(points[last - 1].at, points[last].at) },
    };
    return reversed ? visit_flip(visit) : visit;
}

float visit_cost(const route_costs_t *costs, const port_t *before, const visit_t *visit,
                 const port_t *after)
{
    return link_cost(costs, before, &visit->in) + link_cost(costs, &visit->out, after) -
           costs->per_turn * point_dot(visit->in.outward, visit->out.outward);
}

visit_t visit_cheapest(const strokes_t *strokes, uint32_t stroke, const route_costs_t *costs,
                       const port_t *before, const port_t *after)
{
    const uint32_t entries = strokes->items[stroke].closed ? strokes->items[stroke].count - 1 : 1;
    visit_t best = visit_make(strokes, stroke, 0, false);
    float least = INFINITY;
    for (uint32_t entry = 0; entry < entries; entry += 1 + (entries - 1) / MAX_ENTRIES) {
        const visit_t forward = visit_make(strokes, stroke, entry, false);
        const visit_t ways[] = { forward, visit_flip(forward) };
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            const float cost = visit_cost(costs, before, &ways[i], after);
            if (cost < least) {
                least = cost;
                best = ways[i];
            }
        }
    }
    return best;
}

// Which of a stroke's lines comes `nth`, as the index of the point at which it arrives.
static uint32_t nth_line(const visit_t *visit, uint32_t lines, uint32_t nth)
{
    const uint32_t line = visit->entry + (visit->reversed ? lines - 1 - nth : nth);
    return 1 + (line < lines ? line : line - lines);
}

size_t visit_draw(const visit_t *visit, const strokes_t *strokes, float tolerance, route_t *route)
{
    const stroke_t *stroke = &strokes->items[visit->stroke];
    const stroke_point_t *points = &strokes->points[stroke->first];
    const uint32_t lines = stroke->count - 1;
    const bool joined =
        route->count > 0 && point_distance(route->points[route->count - 1].at, visit->in.at) <
                                (stroke->length > 4 * WELD_DISTANCE ? 2 * WELD_DISTANCE : 0);
    if (!joined) {
        route->points[route->count++] = (waypoint_t){ .at = visit->in.at };
    }
    size_t left_out = 0;
    for (uint32_t n = 0, since = 0; n < lines; n++) {
        const stroke_point_t *point = &points[nth_line(visit, lines, n) - visit->reversed];
        if (n + 1 < lines && point->salience <= tolerance) {
            left_out++;
            continue;
        }
        // A move that goes nowhere would be read as a dot.
        if (lines == 1 || !point_equal(point->at, route->points[route->count - 1].at)) {
            const colour_t colour = points[nth_line(visit, lines, (since + n) / 2)].colour;
            route->points[route->count++] = (waypoint_t){ point->at, colour };
        }
        since = n + 1;
    }
    route->count -= !colour_is_lit(route->points[route->count - 1].colour);
    return left_out;
}
