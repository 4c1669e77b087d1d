#include "vector/morph/polylines.h"

#include <stdlib.h>

#include "vector/plan/joiner.h"

void polylines_free(polylines_t *polylines)
{
    free(polylines->items);
    free(polylines->steps);
    *polylines = (polylines_t){ 0 };
}

// The joiner takes only what is on the screen, so it gets a copy that is scaled to fit.
static bool join(joiner_t *joiner, const display_list_t *list)
{
    float reach = 1;
    for (const segment_t *line = list->segments; line < list->segments + list->count; line++) {
        reach = fmaxf(reach, fmaxf(point_length(line->from), point_length(line->to)));
    }
    display_list_t scaled = { 0 };
    display_list_append(&scaled, list);
    const transform_t shrink = transform_make((point_t){ 0 }, 1 / reach, 0);
    display_list_transform(&scaled, 0, &shrink, colour_grey(1));
    const bool joined = !scaled.overflowed && joiner_join(joiner, &scaled, (weld_rules_t){ 0 },
                                                          (join_style_t){ .reorder = true });
    display_list_free(&scaled);
    return joined;
}

// Makes the polyline that begins at `joined`, which has `left` segments from there on.
static polyline_t make_polyline(const display_list_t *list, const joined_segment_t *joined,
                                size_t left, polyline_step_t *steps)
{
    polyline_t polyline = { list, steps, .count = 0 };
    double ink = 0;
    do {
        const joined_segment_t part = joined[polyline.count];
        const segment_t *segment = &list->segments[part.segment];
        ink += segment_ink(segment);
        polyline.centre = point_lerp(polyline.centre, segment_middle(segment),
                                     (float)(segment_ink(segment) / ink));
        const float start = part.reversed ? 1 : 0;
        steps[polyline.count++] =
            (polyline_step_t){ { part.segment, start, 1 - start }, (float)ink };
    } while (polyline.count < left && !joined[polyline.count].starts);
    polyline.ink = (float)ink;
    const point_t first = span_segment(list, steps[0].span).from;
    const point_t last = span_segment(list, steps[polyline.count - 1].span).to;
    polyline.closed = polyline.count > 2 && point_distance(first, last) < 2 * WELD_DISTANCE;
    return polyline;
}

bool polylines_make(polylines_t *polylines, const display_list_t *list)
{
    joiner_t joiner = { 0 };
    *polylines = (polylines_t){ .items = calloc(list->count, sizeof *polylines->items),
                                .steps = calloc(list->count, sizeof *polylines->steps) };
    const bool ready = polylines->items && polylines->steps && join(&joiner, list);
    for (size_t i = 0; ready && i < joiner.count; polylines->count++) {
        polylines->items[polylines->count] =
            make_polyline(list, &joiner.joined[i], joiner.count - i, &polylines->steps[i]);
        i += polylines->items[polylines->count].count;
    }
    joiner_free(&joiner);
    return ready;
}

// A place on a polyline: a step, counted on past the ends of a closed one, and a share of that
// step.
typedef struct {
    int64_t step;
    float share;
} polyline_place_t;

static const polyline_step_t *step_at(const polyline_t *polyline, int64_t step)
{
    return &polyline->steps[(step % polyline->count + polyline->count) % polyline->count];
}

static float ink_before(const polyline_t *polyline, const polyline_step_t *step)
{
    return step > polyline->steps ? step[-1].along : 0;
}

static polyline_place_t find_place(const polyline_t *polyline, float along)
{
    const float turns = polyline->closed ? floorf(along / polyline->ink) : 0;
    along -= turns * polyline->ink;
    uint32_t low = 0, high = polyline->count - 1;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (polyline->steps[middle].along <= along) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const float start = ink_before(polyline, &polyline->steps[low]),
                end = polyline->steps[low].along;
    const float share = along < end ? clampf((along - start) / (end - start), 0, 1) : 1;
    return (polyline_place_t){ (int64_t)turns * polyline->count + low, share };
}

static float share_of_segment(span_t span, float share)
{
    return span.start + share * (span.end - span.start);
}

point_t stretch_point(stretch_t stretch, float share)
{
    const polyline_t *polyline = stretch.polyline;
    const polyline_place_t place =
        find_place(polyline, stretch.start + share * (stretch.end - stretch.start));
    const span_t span = step_at(polyline, place.step)->span;
    return segment_point(&polyline->list->segments[span.segment],
                         share_of_segment(span, place.share));
}

float polyline_corner_near(const polyline_t *polyline, float along, float reach)
{
    const polyline_place_t place = find_place(polyline, along);
    const polyline_step_t *step = step_at(polyline, place.step);
    const float to_corner =
        (roundf(place.share) - place.share) * (step->along - ink_before(polyline, step));
    return fabsf(to_corner) <= reach ? along + to_corner : along;
}

static void turn_round(span_row_t *spans)
{
    for (size_t i = 0; 2 * i < spans->count; i++) {
        const span_t early = spans->items[i], late = spans->items[spans->count - 1 - i];
        spans->items[i] = (span_t){ late.segment, late.end, late.start };
        spans->items[spans->count - 1 - i] = (span_t){ early.segment, early.end, early.start };
    }
}

// Rounding must leave no sliver of a segment beside a corner.
static polyline_place_t find_cut(const polyline_t *polyline, float along)
{
    const float sliver = 0.001f;
    polyline_place_t place = find_place(polyline, along);
    if (place.share < sliver || place.share > 1 - sliver) {
        place.share = roundf(place.share);
    }
    return place;
}

bool stretch_spans(stretch_t stretch, span_row_t *spans)
{
    const polyline_t *polyline = stretch.polyline;
    const polyline_place_t first = find_cut(polyline, fminf(stretch.start, stretch.end));
    const polyline_place_t last = find_cut(polyline, fmaxf(stretch.start, stretch.end));
    spans->count = 0;
    for (int64_t step = first.step; step <= last.step; step++) {
        const span_t whole = step_at(polyline, step)->span;
        const span_t span = { whole.segment,
                              share_of_segment(whole, step == first.step ? first.share : 0),
                              share_of_segment(whole, step == last.step ? last.share : 1) };
        const bool wanted = span.start != span.end || (step == last.step && spans->count == 0);
        if (wanted && !span_row_add(spans, span)) {
            return false;
        }
    }
    if (stretch.end < stretch.start) {
        turn_round(spans);
    }
    return true;
}
