#include "vector/plan/strokes.h"

#include <stdlib.h>

#include "base/array.h"
#include "vector/plan/place.h"

// Past this depth a range of points is halved, which bounds the time that any shape can take.
enum { MAX_FREE_SPLITS = 16 };

void strokes_free(strokes_t *strokes)
{
    free(strokes->items);
    free(strokes->ranks);
    free(strokes->points);
    *strokes = (strokes_t){ 0 };
}

// A short line that stands alone is a speck, and gets as much light as a dot, since plotter files
// draw their dots so. What the edge of the screen has left of a line is none, nor is the bar of a
// tiny letter.
static bool stands_alone(const joined_segment_t *joined, uint32_t count, const display_list_t *list)
{
    for (uint32_t i = 0; i < count; i++) {
        if (place_reaches_edge(&list->segments[joined[i].segment]) ||
            place_meets_longer(list, joined[i].segment, DOT_INK_LENGTH)) {
            return false;
        }
    }
    return true;
}

// Makes the stroke that begins at `joined`, and returns how many of the `left` segments it took.
static size_t add_stroke(strokes_t *strokes, const joined_segment_t *joined, size_t left,
                         const display_list_t *list, uint32_t rank)
{
    stroke_point_t *points = &strokes->points[strokes->point_count];
    const segment_t *opening = &list->segments[joined->segment];
    points[0] = (stroke_point_t){ .at = joined->reversed ? opening->to : opening->from };
    points[0].salience = INFINITY;
    stroke_t stroke = { .first = (uint32_t)strokes->point_count, .rank = rank };
    stroke.tier = opening->pen.tier;
    if (strokes->count == 0 || stroke.tier < strokes->first_tier) {
        strokes->first_tier = stroke.tier;
    }
    if (stroke.tier > strokes->last_tier) {
        strokes->last_tier = stroke.tier;
    }
    uint32_t taken = 0, halves = 0;
    do {
        const joined_segment_t part = joined[taken];
        taken++;
        const segment_t *segment = &list->segments[part.segment];
        stroke.length += point_distance(segment->from, segment->to);
        points[taken] =
            (stroke_point_t){ part.reversed ? segment->from : segment->to,
                              colour_scale(segment->pen.colour, part.doubled ? 0.5f : 1),
                              stroke.length, INFINITY };

        halves += part.doubled ? 1 : 2;
    } while (taken < left && !joined[taken].starts);
    if (stroke.length > 0 && stroke.length < DOT_INK_LENGTH && stands_alone(joined, taken, list)) {
        stroke.extra_ink = DOT_INK_LENGTH / stroke.length - 1;
    }
    stroke.count = taken + 1;
    strokes->ranks[rank].strokes++;
    strokes->ranks[rank].segments += halves / 2;
    stroke.closed = taken > 1 && point_distance(points[0].at, points[taken].at) < 2 * WELD_DISTANCE;
    strokes->point_count += stroke.count;
    strokes->items[strokes->count++] = stroke;
    return taken;
}

bool strokes_build(strokes_t *strokes, const joiner_t *joiner, const display_list_t *list,
                   const ranks_t *ranks, const segment_past_t *pasts)
{
    size_t count = 0;
    for (size_t i = 0; i < joiner->count; i++) {
        count += joiner->joined[i].starts;
    }
    if (!ARRAY_RESERVE(strokes->items, strokes->capacity, count) ||
        !ARRAY_RESERVE(strokes->ranks, strokes->rank_capacity, ranks->count) ||
        !ARRAY_RESERVE(strokes->points, strokes->point_capacity, joiner->count + count)) {
        return false;
    }
    strokes->count = strokes->point_count = 0;
    strokes->first_tier = strokes->last_tier = 0;
    strokes->rank_count = ranks->count;
    strokes->vital_count = ranks->vital_count;
    strokes->normal_count = ranks->normal_count;
    for (size_t rank = 0; rank < ranks->count; rank++) {
        strokes->ranks[rank] = (rank_tally_t){ 0 };
    }
    for (size_t i = 0; i < joiner->count;) {
        const joined_segment_t *first = &joiner->joined[i];
        i +=
            add_stroke(strokes, first, joiner->count - i, list, ranks->of_segments[first->segment]);
    }
    for (size_t i = 0; pasts && i < list->count; i++) {
        strokes->ranks[ranks->of_segments[i]].drawn_before +=
            (pasts[i].fate == FATE_DRAWN) - (pasts[i].fate == FATE_DROPPED);
    }
    return true;
}

size_t strokes_within(const strokes_t *strokes, size_t kept)
{
    size_t count = 0;
    for (size_t rank = 0; rank < kept; rank++) {
        count += strokes->ranks[rank].strokes;
    }
    return count;
}

size_t strokes_ranks_holding(const strokes_t *strokes, size_t count)
{
    size_t rank = 0;
    for (; rank < strokes->rank_count && strokes->ranks[rank].strokes <= count; rank++) {
        count -= strokes->ranks[rank].strokes;
    }
    return rank;
}

size_t strokes_steady_count(const strokes_t *strokes, size_t kept)
{
    size_t best = strokes->vital_count;
    int64_t gain = 0, most = 0;
    for (size_t count = best + 1; count <= strokes->rank_count; count++) {
        gain += strokes->ranks[count - 1].drawn_before;
        if (gain > most || (gain == most && count <= kept)) {
            most = gain;
            best = count;
        }
    }
    return best;
}

// Douglas and Peucker's method, noting for each point the tolerance at which it would go.
static void measure_range(stroke_point_t *first, stroke_point_t *last, float finest, float ceiling,
                          int depth)
{
    stroke_point_t *split = first;
    float furthest = -1;
    for (stroke_point_t *point = first + 1; point < last; point++) {
        const float distance = point_segment_distance(point->at, first->at, last->at);
        point->salience = 0;
        if (distance > furthest) {
            furthest = distance;
            split = point;
        }
    }
    // A loop keeps its furthest point however small it is, or nothing would be left of it.
    const bool loop = depth == 0 && point_distance(first->at, last->at) < 2 * WELD_DISTANCE;
    if (split == first || (furthest <= finest && !loop)) {
        return;
    }
    if (depth > MAX_FREE_SPLITS) {
        split = first + (last - first) / 2;
    }
    split->salience = loop ? INFINITY : fminf(furthest, ceiling);
    measure_range(first, split, finest, split->salience, depth + 1);
    measure_range(split, last, finest, split->salience, depth + 1);
}

void strokes_measure(strokes_t *strokes, size_t index, float finest)
{
    stroke_t *stroke = &strokes->items[index];
    if (stroke->measured) {
        return;
    }
    stroke->measured = true;
    stroke_point_t *first = &strokes->points[stroke->first], *last = first + stroke->count - 1;
    for (stroke_point_t *point = first + 1; point <= last; point++) {
        if (point == last || colours_differ(first[1].colour, point[1].colour)) {
            measure_range(first, point, finest, INFINITY, 0);
            first = point;
        }
    }
}
