#include "vector/plan/strokes.h"

#include <stdlib.h>

#include "base/array.h"

// Lengths rank in steps of half an octave, from LONGEST down, so that near equals keep their order.
enum { LENGTH_CLASSES = 32, PRIORITIES = PRIORITY_VITAL - PRIORITY_SCENERY + 1 };
enum { PRIORITY_CLASSES = LENGTH_CLASSES * FATES };
static const float LONGEST = 8;

// Past this depth a range of points is halved, which bounds the time that any shape can take.
enum { MAX_FREE_SPLITS = 16 };

// Simplifying never merges lines whose colours differ by more than this.
static const float COLOUR_STEP = 0.2f;

void strokes_free(strokes_t *strokes)
{
    free(strokes->items);
    free(strokes->by_rank);
    free(strokes->points);
    *strokes = (strokes_t){ 0 };
}

static size_t rank_class(const stroke_t *stroke)
{
    const float length = stroke->length > 0 ? stroke->length : DOT_INK_LENGTH;
    const float half_octaves = clampf(2 * log2f(LONGEST / length), 0, LENGTH_CLASSES - 1);
    return (size_t)(PRIORITY_VITAL - stroke->priority) * PRIORITY_CLASSES +
           (size_t)half_octaves * FATES + stroke->fate;
}

// A counting sort, which is stable and takes linear time.
static void rank(strokes_t *strokes)
{
    uint32_t next[PRIORITIES * PRIORITY_CLASSES + 1] = { 0 };
    for (size_t i = 0; i < strokes->count; i++) {
        next[rank_class(&strokes->items[i]) + 1]++;
    }
    for (size_t i = 1; i < COUNT_OF(next); i++) {
        next[i] += next[i - 1];
    }
    strokes->vital_count = next[PRIORITY_CLASSES];
    strokes->normal_count = next[2 * PRIORITY_CLASSES] - next[PRIORITY_CLASSES];
    for (uint32_t i = 0; i < strokes->count; i++) {
        stroke_t *stroke = &strokes->items[i];
        uint32_t *next_rank = &next[rank_class(stroke)];
        stroke->rank = *next_rank;
        ++*next_rank;
        strokes->by_rank[stroke->rank] = i;
    }
}

// Makes the stroke that begins at `joined`, and returns how many of the `left` segments it took.
static size_t add_stroke(strokes_t *strokes, const joined_segment_t *joined, size_t left,
                         const display_list_t *list)
{
    stroke_point_t *points = &strokes->points[strokes->point_count];
    const segment_t *opening = &list->segments[joined->segment];
    points[0] = (stroke_point_t){ .at = joined->reversed ? opening->to : opening->from };
    points[0].salience = INFINITY;
    stroke_t stroke = { .first = (uint32_t)strokes->point_count,
                        .priority = opening->pen.priority };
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
    stroke.count = taken + 1;
    stroke.segments = halves / 2;
    stroke.closed = taken > 1 && point_distance(points[0].at, points[taken].at) < 2 * WELD_DISTANCE;
    strokes->point_count += stroke.count;
    strokes->items[strokes->count++] = stroke;
    return taken;
}

static fate_t fate_of(const joined_segment_t *joined, size_t count, const segment_past_t *pasts)
{
    size_t dropped = 0;
    for (size_t i = 0; i < count; i++) {
        const segment_past_t *past = &pasts[joined[i].segment];
        if (past->age == 0) {
            return FATE_UNKNOWN;
        }
        dropped += past->dropped;
    }
    return 2 * dropped > count ? FATE_DROPPED : FATE_DRAWN;
}

bool strokes_build(strokes_t *strokes, const joiner_t *joiner, const display_list_t *list,
                   const segment_past_t *pasts)
{
    size_t count = 0;
    for (size_t i = 0; i < joiner->count; i++) {
        count += joiner->joined[i].starts;
    }
    if (!ARRAY_RESERVE(strokes->items, strokes->capacity, count) ||
        !ARRAY_RESERVE(strokes->by_rank, strokes->rank_capacity, count) ||
        !ARRAY_RESERVE(strokes->points, strokes->point_capacity, joiner->count + count)) {
        return false;
    }
    bool same_ranks = joiner->unchanged && count == strokes->count;
    strokes->count = strokes->point_count = 0;
    for (size_t i = 0; i < joiner->count;) {
        stroke_t *stroke = &strokes->items[strokes->count];
        const stroke_t before = same_ranks ? *stroke : (stroke_t){ 0 };
        const size_t taken = add_stroke(strokes, &joiner->joined[i], joiner->count - i, list);
        stroke->fate = pasts ? fate_of(&joiner->joined[i], taken, pasts) : FATE_UNKNOWN;
        i += taken;
        stroke->rank = before.rank;
        same_ranks &= stroke->priority == before.priority;
    }
    if (!same_ranks) {
        rank(strokes);
    }
    return true;
}

size_t strokes_steady_count(const strokes_t *strokes, size_t kept)
{
    size_t best = strokes->vital_count;
    int64_t gain = 0, most = 0;
    for (size_t count = best + 1; count <= strokes->count; count++) {
        const stroke_t *last = &strokes->items[strokes->by_rank[count - 1]];
        if (last->fate != FATE_UNKNOWN) {
            gain += last->fate == FATE_DRAWN ? last->segments : -(int64_t)last->segments;
        }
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

static bool looks_different(colour_t a, colour_t b)
{
    return fabsf(a.r - b.r) > COLOUR_STEP || fabsf(a.g - b.g) > COLOUR_STEP ||
           fabsf(a.b - b.b) > COLOUR_STEP;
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
        if (point == last || looks_different(first[1].colour, point[1].colour)) {
            measure_range(first, point, finest, INFINITY, 0);
            first = point;
        }
    }
}
