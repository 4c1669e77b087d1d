#include "vector/plan/visit.h"

#include <stdlib.h>

// A stroke is entered and left at no more than this many of its points, and at its last.
enum { MAX_DOORS = 12 };

// A stroke, as a span counts along it.
typedef struct {
    const stroke_point_t *points;
    int32_t lines;
    bool closed;
} track_t;

static track_t track_of(const strokes_t *strokes, uint32_t index)
{
    const stroke_t *stroke = &strokes->items[index];
    return (track_t){ &strokes->points[stroke->first], (int32_t)stroke->count - 1, stroke->closed };
}

static const stroke_point_t *point_at(track_t track, int32_t place)
{
    while (place > track.lines) {
        place = track.closed ? place - track.lines : 2 * track.lines - place;
    }
    return &track.points[abs(place)];
}

// The colour of the line from `place` to the next.
static colour_t colour_at(track_t track, span_t span, int32_t place)
{
    const stroke_point_t *from = point_at(track, place), *to = point_at(track, place + 1);
    const bool twice = track.closed
                           ? place + track.lines < span.last || place - track.lines >= span.first
                           : place < -span.first || place >= 2 * track.lines - span.last;
    return colour_scale((track.closed || to > from ? to : from)->colour, twice ? 0.5f : 1);
}

static port_t port_at(track_t track, int32_t place, int32_t inner)
{
    const point_t at = point_at(track, place)->at;
    return (port_t){ at, point_direction(point_at(track, inner)->at, at) };
}

visit_t visit_make(const strokes_t *strokes, uint32_t stroke, span_t span, bool reversed)
{
    const track_t track = track_of(strokes, stroke);
    const visit_t visit = { stroke, span, .in = port_at(track, span.first, span.first + 1),
                            .out = port_at(track, span.last, span.last - 1) };
    return reversed ? visit_flip(visit) : visit;
}

visit_t visit_plain(const strokes_t *strokes, uint32_t stroke)
{
    return visit_make(strokes, stroke, (span_t){ 0, track_of(strokes, stroke).lines }, false);
}

// How much more line than the stroke's own a visit draws, if its ends are this far apart along it.
static float retraced_length(track_t track, float apart)
{
    const float rest = track.points[track.lines].along - apart;
    return track.closed && apart < rest ? apart : rest;
}

// A loop that is entered at a corner is spared that corner.
float visit_cost(const strokes_t *strokes, const visit_t *visit, const route_costs_t *costs,
                 const port_t *before, const port_t *after)
{
    const track_t track = track_of(strokes, visit->stroke);
    const float apart =
        point_at(track, visit->span.last)->along - point_at(track, visit->span.first)->along;
    return link_cost(costs, before, &visit->in) + link_cost(costs, &visit->out, after) +
           costs->per_retrace * retraced_length(track, fabsf(apart)) -
           costs->per_turn * point_dot(visit->in.outward, visit->out.outward);
}

static int32_t door_spacing(track_t track)
{
    return 1 + (track.lines - 1) / MAX_DOORS;
}

// Each line is drawn once, so only a loop can begin anywhere but at an end.
static visit_t cheapest_once(const strokes_t *strokes, uint32_t stroke, const route_costs_t *costs,
                             const port_t *before, const port_t *after)
{
    const track_t track = track_of(strokes, stroke);
    visit_t best = { 0 };
    float least = INFINITY;
    for (int32_t door = 0; door < (track.closed ? track.lines : 1); door += door_spacing(track)) {
        visit_t visit = visit_make(strokes, stroke, (span_t){ door, door + track.lines }, false);
        for (int way = 0; way < 2; way++, visit = visit_flip(visit)) {
            const float cost = visit_cost(strokes, &visit, costs, before, after);
            if (cost < least) {
                least = cost;
                best = visit;
            }
        }
    }
    return best;
}

// The shortest visit that comes in at one point, draws the whole stroke, and leaves at another.
static visit_t visit_between(const strokes_t *strokes, uint32_t stroke, int32_t in, int32_t out)
{
    const track_t track = track_of(strokes, stroke);
    const int32_t low = in < out ? in : out, high = in < out ? out : in;
    if (!track.closed) {
        return visit_make(strokes, stroke, (span_t){ -low, 2 * track.lines - high }, in > out);
    }
    const float apart = track.points[high].along - track.points[low].along;
    if (2 * apart <= track.points[track.lines].along) {
        return visit_make(strokes, stroke, (span_t){ low, high + track.lines }, in > out);
    }
    return visit_make(strokes, stroke, (span_t){ high, low + 2 * track.lines }, in < out);
}

static visit_t cheapest_retracing(const strokes_t *strokes, uint32_t stroke,
                                  const route_costs_t *costs, const port_t *before,
                                  const port_t *after)
{
    const track_t track = track_of(strokes, stroke);
    struct {
        int32_t place;
        float along, arriving, leaving;
    } doors[MAX_DOORS + 1];
    size_t count = 0, in = 0, out = 0;
    for (int32_t next = 0; count == 0 || doors[count - 1].place < track.lines; count++) {
        const int32_t place = next < track.lines ? next : track.lines;
        const port_t port = { .at = track.points[place].at };
        doors[count].place = place;
        doors[count].along = track.points[place].along;
        doors[count].arriving = link_cost(costs, before, &port);
        doors[count].leaving = link_cost(costs, &port, after);
        next += door_spacing(track);
    }
    float least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            const float retraced = retraced_length(track, fabsf(doors[i].along - doors[j].along));
            const float cost = doors[i].arriving + doors[j].leaving + costs->per_retrace * retraced;
            if (cost < least) {
                least = cost;
                in = i;
                out = j;
            }
        }
    }
    return visit_between(strokes, stroke, doors[in].place, doors[out].place);
}

visit_t visit_cheapest(const strokes_t *strokes, uint32_t stroke, const route_costs_t *costs,
                       const port_t *before, const port_t *after)
{
    return costs->per_retrace > 0 && strokes->items[stroke].length > 0
               ? cheapest_retracing(strokes, stroke, costs, before, after)
               : cheapest_once(strokes, stroke, costs, before, after);
}

size_t visit_draw(const visit_t *visit, const strokes_t *strokes, float tolerance, route_t *route)
{
    const track_t track = track_of(strokes, visit->stroke);
    const bool dot = strokes->items[visit->stroke].length == 0;
    const float gap = route->count > 0
                          ? point_distance(route->points[route->count - 1].at, visit->in.at)
                          : INFINITY;
    if (dot || gap >= 2 * WELD_DISTANCE) {
        route->points[route->count++] = (waypoint_t){ .at = visit->in.at };
    }
    const span_t span = visit->span;
    const int32_t step = visit->reversed ? -1 : 1, end = visit->reversed ? span.first : span.last;
    size_t left_out = 0;
    for (int32_t place = span.first + span.last - end, kept = place; place != end;) {
        place += step;
        const stroke_point_t *point = point_at(track, place);
        if (place != end && point->salience <= tolerance) {
            left_out++;
            continue;
        }
        // A move that goes nowhere would be read as a dot.
        if (dot || !point_equal(point->at, route->points[route->count - 1].at)) {
            const int32_t middle = (kept < place ? kept : place) + (abs(place - kept) - 1) / 2;
            route->points[route->count++] =
                (waypoint_t){ point->at, colour_at(track, span, middle) };
        }
        kept = place;
    }
    route->count -= !colour_is_lit(route->points[route->count - 1].colour);
    return left_out;
}
