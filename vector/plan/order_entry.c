#include "vector/plan/order_entry.h"

#include <stdlib.h>

// A stroke is entered and left at no more than this many of its points, and at its last.
enum { MAX_END_CHOICES = 12 };

// A stroke, as a range counts along it.
typedef struct {
    const stroke_point_t *points;
    int32_t lines;
    bool closed;
} stroke_view_t;

static stroke_view_t view_of(const strokes_t *strokes, uint32_t index)
{
    const stroke_t *stroke = &strokes->items[index];
    return (stroke_view_t){ &strokes->points[stroke->first], (int32_t)stroke->count - 1,
                            stroke->closed };
}

static const stroke_point_t *point_at(stroke_view_t view, int32_t place)
{
    while (place > view.lines) {
        place = view.closed ? place - view.lines : 2 * view.lines - place;
    }
    return &view.points[abs(place)];
}

// The colour of the line from `place` to the next.
static colour_t colour_at(stroke_view_t view, point_range_t range, int32_t place)
{
    const stroke_point_t *from = point_at(view, place), *to = point_at(view, place + 1);
    const bool twice = view.closed
                           ? place + view.lines < range.last || place - view.lines >= range.first
                           : place < -range.first || place >= 2 * view.lines - range.last;
    const bool forwards = view.closed || to > from;
    return colour_scale(forwards ? to->colour : from->colour, twice ? 0.5f : 1);
}

static stroke_end_t end_at(stroke_view_t view, int32_t place, int32_t inner)
{
    const point_t at = point_at(view, place)->at;
    return (stroke_end_t){ at, point_direction(point_at(view, inner)->at, at) };
}

order_entry_t entry_make(const strokes_t *strokes, uint32_t stroke, point_range_t range,
                         bool reversed)
{
    const stroke_view_t view = view_of(strokes, stroke);
    const order_entry_t entry = { stroke, range, .in = end_at(view, range.first, range.first + 1),
                                  .out = end_at(view, range.last, range.last - 1) };
    return reversed ? entry_flip(entry) : entry;
}

order_entry_t entry_plain(const strokes_t *strokes, uint32_t stroke)
{
    return entry_make(strokes, stroke, (point_range_t){ 0, view_of(strokes, stroke).lines }, false);
}

// How much more line than the stroke's own an entry draws, if its ends are this far apart along it.
static float retraced_length(stroke_view_t view, float apart)
{
    const float rest = view.points[view.lines].along - apart;
    return view.closed && apart < rest ? apart : rest;
}

// A loop that is entered at a corner is spared that corner.
float entry_cost(const strokes_t *strokes, const order_entry_t *entry, const route_costs_t *costs,
                 const stroke_end_t *before, const stroke_end_t *after)
{
    const stroke_view_t view = view_of(strokes, entry->stroke);
    const float apart =
        point_at(view, entry->range.last)->along - point_at(view, entry->range.first)->along;
    return link_cost(costs, before, &entry->in) + link_cost(costs, &entry->out, after) +
           costs->per_retrace * retraced_length(view, fabsf(apart)) -
           costs->per_turn * point_dot(entry->in.outward, entry->out.outward);
}

static int32_t choice_spacing(stroke_view_t view)
{
    return 1 + (view.lines - 1) / MAX_END_CHOICES;
}

// Each line is drawn once, so only a loop can begin anywhere but at an end.
static order_entry_t cheapest_once(const strokes_t *strokes, uint32_t stroke,
                                   const route_costs_t *costs, const stroke_end_t *before,
                                   const stroke_end_t *after)
{
    const stroke_view_t view = view_of(strokes, stroke);
    order_entry_t best = { 0 };
    float least = INFINITY;
    for (int32_t start = 0; start < (view.closed ? view.lines : 1); start += choice_spacing(view)) {
        order_entry_t entry =
            entry_make(strokes, stroke, (point_range_t){ start, start + view.lines }, false);
        for (int way = 0; way < 2; way++, entry = entry_flip(entry)) {
            const float cost = entry_cost(strokes, &entry, costs, before, after);
            if (cost < least) {
                least = cost;
                best = entry;
            }
        }
    }
    return best;
}

// The shortest entry that comes in at one point, draws the whole stroke, and leaves at another.
static order_entry_t entry_between(const strokes_t *strokes, uint32_t stroke, int32_t in,
                                   int32_t out)
{
    const stroke_view_t view = view_of(strokes, stroke);
    const int32_t low = in < out ? in : out, high = in < out ? out : in;
    if (!view.closed) {
        return entry_make(strokes, stroke, (point_range_t){ -low, 2 * view.lines - high },
                          in > out);
    }
    const float apart = view.points[high].along - view.points[low].along;
    if (2 * apart <= view.points[view.lines].along) {
        return entry_make(strokes, stroke, (point_range_t){ low, high + view.lines }, in > out);
    }
    return entry_make(strokes, stroke, (point_range_t){ high, low + 2 * view.lines }, in < out);
}

static order_entry_t cheapest_retracing(const strokes_t *strokes, uint32_t stroke,
                                        const route_costs_t *costs, const stroke_end_t *before,
                                        const stroke_end_t *after)
{
    const stroke_view_t view = view_of(strokes, stroke);
    struct {
        int32_t place;
        float along, arriving, leaving;
    } choices[MAX_END_CHOICES + 1];
    size_t count = 0, in = 0, out = 0;
    for (int32_t next = 0; count == 0 || choices[count - 1].place < view.lines; count++) {
        const int32_t place = next < view.lines ? next : view.lines;
        const stroke_end_t end = { .at = view.points[place].at };
        choices[count].place = place;
        choices[count].along = view.points[place].along;
        choices[count].arriving = link_cost(costs, before, &end);
        choices[count].leaving = link_cost(costs, &end, after);
        next += choice_spacing(view);
    }
    float least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            const float retraced =
                retraced_length(view, fabsf(choices[i].along - choices[j].along));
            const float cost =
                choices[i].arriving + choices[j].leaving + costs->per_retrace * retraced;
            if (cost < least) {
                least = cost;
                in = i;
                out = j;
            }
        }
    }
    return entry_between(strokes, stroke, choices[in].place, choices[out].place);
}

order_entry_t entry_cheapest(const strokes_t *strokes, uint32_t stroke, const route_costs_t *costs,
                             const stroke_end_t *before, const stroke_end_t *after)
{
    if (costs->per_retrace > 0 && strokes->items[stroke].length > 0) {
        return cheapest_retracing(strokes, stroke, costs, before, after);
    }
    return cheapest_once(strokes, stroke, costs, before, after);
}

size_t entry_draw(const order_entry_t *entry, const strokes_t *strokes, float tolerance,
                  route_t *route)
{
    const stroke_view_t view = view_of(strokes, entry->stroke);
    const stroke_t *stroke = &strokes->items[entry->stroke];
    const bool dot = stroke->length == 0;
    const float gap = route->count > 0
                          ? point_distance(route->points[route->count - 1].at, entry->in.at)
                          : INFINITY;
    if (dot || gap >= 2 * WELD_DISTANCE) {
        route->points[route->count++] = (route_point_t){ .at = entry->in.at, .tier = stroke->tier };
    }
    const point_range_t range = entry->range;
    const int32_t step = entry->reversed ? -1 : 1, end = entry->reversed ? range.first : range.last;
    size_t left_out = 0;
    for (int32_t place = range.first + range.last - end, kept = place; place != end;) {
        place += step;
        const stroke_point_t *point = point_at(view, place);
        if (place != end && point->salience <= tolerance) {
            left_out++;
            continue;
        }
        // A move that goes nowhere would be read as a dot.
        if (dot || !point_equal(point->at, route->points[route->count - 1].at)) {
            const int32_t middle = (kept < place ? kept : place) + (abs(place - kept) - 1) / 2;
            const float length = point_distance(point->at, route->points[route->count - 1].at);
            route->points[route->count++] =
                (route_point_t){ point->at, colour_at(view, range, middle),
                                 stroke->extra_ink * length, .tier = stroke->tier };
        }
        kept = place;
    }
    if (!colour_is_lit(route->points[route->count - 1].colour)) {
        route->count--;
    }
    return left_out;
}
