#include "vector/plan/motion.h"

#include <stdlib.h>

#include "vector/plan/place.h"

// The motion of the whole is fitted to this many segments, in this many rounds.
enum { FITTED_SEGMENTS = 96, THRIFTY_SEGMENTS = 20, ROUNDS = 4 };

// Mismatches, as distances: one that is only rounding, one that is surely the same line, and the
// most that is taken for a match.
static const float EXACT = 0.0005f, SURE = 0.008f, FURTHEST = 0.05f;

// A match is clear if its mismatch is at most this share of the next best.
static const float CLEARLY = 0.4f;

// A line that is partly hidden or clipped changes along its length, which therefore counts less.
static const float ALONG = 0.2f, ALONG_CLIPPED = 0.01f;

// A list is in the same order if nearly all of its segments have moved and turned less than this.
static const float MOST_TRAVEL = 0.25f, MOST_TURN = 0.35f, NEARLY_ALL = 0.9f;

static const transform_t UNMOVED = { { 1, 0 }, { 0, 1 }, { 0, 0 } };

// Sums for fitting a turn, a scale and a shift that take points `from` to points `to`.
typedef struct {
    double weight, from_x, from_y, to_x, to_y, from_squares, dots, crosses;
} point_sums_t;

void motion_free(motion_t *motion)
{
    display_list_free(&motion->before);
    free(motion->tree);
    *motion = (motion_t){ 0 };
}

static segment_t moved(const transform_t *transform, const segment_t *segment)
{
    return (segment_t){ transform_point(transform, segment->from),
                        transform_point(transform, segment->to), segment->pen };
}

static segment_t turned_like(segment_t segment, const segment_t *model)
{
    const bool opposed = point_dot(segment_span(&segment), segment_span(model)) < 0;
    return opposed ? (segment_t){ segment.to, segment.from, segment.pen } : segment;
}

static float mismatch(const segment_t *now, const segment_t *before)
{
    const segment_t old = turned_like(*before, now);
    const point_t first = point_sub(now->from, old.from), last = point_sub(now->to, old.to);
    const float length = point_length(segment_span(now));
    const float whole = (point_length(first) + point_length(last)) / 2;
    if (length < whole || length < SURE) {
        return whole;
    }
    const float across =
        fabsf(point_cross(segment_span(now), first)) + fabsf(point_cross(segment_span(now), last));
    const float along = place_reaches_edge(now) ? ALONG_CLIPPED : ALONG;
    return (1 - along) * across / (2 * length) + along * whole;
}

// The likest of the last list's segments near one, its mismatch, and that of the next likest.
typedef struct {
    uint32_t index;
    float error, next_error;
} likest_t;

static likest_t find_likest(const motion_t *motion, const segment_t *segment)
{
    const nearest_t near =
        nearest_find(motion->tree, motion->before.count, segment_middle(segment));
    likest_t best = { 0, INFINITY, INFINITY };
    for (size_t i = 0; i < near.count; i++) {
        const float error = mismatch(segment, &motion->before.segments[near.owners[i]]);
        if (error < best.error) {
            best = (likest_t){ near.owners[i], error, best.error };
        } else if (error < best.next_error) {
            best.next_error = error;
        }
    }
    return best;
}

static void add_pair(point_sums_t *sums, point_t from, point_t to, double weight)
{
    sums->weight += weight;
    sums->from_x += weight * from.x;
    sums->from_y += weight * from.y;
    sums->to_x += weight * to.x;
    sums->to_y += weight * to.y;
    sums->from_squares += weight * point_dot(from, from);
    sums->dots += weight * point_dot(from, to);
    sums->crosses += weight * point_cross(from, to);
}

// Leaves the transform as it is if the points cannot decide.
static void fit(const point_sums_t *sums, transform_t *transform)
{
    if (sums->weight == 0) {
        return;
    }
    const double x = sums->from_x / sums->weight, y = sums->from_y / sums->weight;
    const double u = sums->to_x / sums->weight, v = sums->to_y / sums->weight;
    const double spread = sums->from_squares / sums->weight - x * x - y * y;
    if (spread < SURE * SURE) {
        return;
    }
    const double c = (sums->dots / sums->weight - x * u - y * v) / spread;
    const double s = (sums->crosses / sums->weight - x * v + y * u) / spread;
    *transform = (transform_t){ { (float)c, (float)s },
                                { (float)-s, (float)c },
                                { (float)(u - c * x + s * y), (float)(v - s * x - c * y) } };
}

// Matches some segments as `back` moves them, and fits it anew. Returns their mean mismatch.
static float refit(const motion_t *motion, const display_list_t *list, const bool *moving,
                   transform_t *back)
{
    point_sums_t sums = { 0 };
    float errors = 0, count = 0;
    const size_t stride = 1 + list->count / (motion->thrifty ? THRIFTY_SEGMENTS : FITTED_SEGMENTS);
    for (size_t i = 0; i < list->count; i += stride) {
        const segment_t *segment = &list->segments[i];
        if (!moving[i] || place_reaches_edge(segment)) {
            continue;
        }
        const segment_t guess = moved(back, segment);
        const likest_t best =
            motion->in_order ? (likest_t){ .index = (uint32_t)i } : find_likest(motion, &guess);
        const float error = best.error;
        const segment_t old = turned_like(motion->before.segments[best.index], &guess);
        add_pair(&sums, segment->from, old.from, 1 / (error + EXACT));
        add_pair(&sums, segment->to, old.to, 1 / (error + EXACT));
        errors += fminf(error, FURTHEST);
        count++;
    }
    fit(&sums, back);
    return count > 0 ? errors / count : 0;
}

static float converge(const motion_t *motion, const display_list_t *list, const bool *moving,
                      transform_t *back)
{
    float error = INFINITY;
    for (int round = 0; round < ROUNDS && error > EXACT; round++) {
        error = refit(motion, list, moving, back);
    }
    return error;
}

static point_sums_t sum_middles(const display_list_t *list)
{
    point_sums_t sums = { 0 };
    for (size_t i = 0; i < list->count; i++) {
        add_pair(&sums, segment_middle(&list->segments[i]), (point_t){ 0 },
                 1 / (double)list->count);
    }
    sums.from_squares -= sums.from_x * sums.from_x + sums.from_y * sums.from_y;
    return sums;
}

// What gives one list the centre and the spread of another.
static transform_t aligning(const display_list_t *list, const display_list_t *other)
{
    const point_sums_t from = sum_middles(list), to = sum_middles(other);
    const bool spread = from.from_squares > SURE * SURE && to.from_squares > 0;
    const double scale = spread ? sqrt(to.from_squares / from.from_squares) : 1;
    const point_t shift = { (float)(to.from_x - scale * from.from_x),
                            (float)(to.from_y - scale * from.from_y) };
    return transform_make(shift, (float)scale, 0);
}

static bool is_near(const segment_t *now, const segment_t *before)
{
    const float slack = MOST_TURN * point_length(segment_span(now)) + SURE / 2;
    return now->pen.priority == before->pen.priority &&
           point_distance(now->from, before->from) < MOST_TRAVEL &&
           point_distance(segment_span(now), segment_span(before)) < slack;
}

static size_t count_near(const display_list_t *list, const display_list_t *before)
{
    size_t near = 0;
    for (size_t i = 0; list->count == before->count && i < list->count; i++) {
        near += is_near(&list->segments[i], &before->segments[i]);
    }
    return near;
}

static bool index_middles(motion_t *motion)
{
    if (!ARRAY_RESERVE(motion->tree, motion->tree_capacity, motion->before.count)) {
        return false;
    }
    for (uint32_t i = 0; i < motion->before.count; i++) {
        motion->tree[i] = (tree_point_t){ segment_middle(&motion->before.segments[i]), i };
    }
    nearest_index(motion->tree, motion->before.count);
    return true;
}

// Hatching looks the same when it has moved by one line, so the search must start near the truth:
// from the last motion, or else from that of the picture's centre.
bool motion_estimate(motion_t *motion, const display_list_t *list, const bool *moving)
{
    motion->next = 0;
    const size_t near = count_near(list, &motion->before);
    motion->same_list = near == list->count;
    motion->in_order = (float)near > NEARLY_ALL * (float)list->count;
    if (!motion->in_order && !index_middles(motion)) {
        return false;
    }
    if (!(fabsf(point_length(motion->back.x_axis) - 1) < MOST_TRAVEL)) {
        motion->back = UNMOVED;
    }
    const float error = converge(motion, list, moving, &motion->back);
    if (error > EXACT) {
        transform_t other = aligning(list, &motion->before);
        if (converge(motion, list, moving, &other) < error) {
            motion->back = other;
        }
    }
    return true;
}

match_t motion_match(motion_t *motion, const display_list_t *list, size_t index)
{
    const segment_t *old = motion->before.segments;
    const segment_t guess = moved(&motion->back, &list->segments[index]);
    likest_t best = { .index = motion->in_order ? (uint32_t)index : motion->next };
    if (motion->in_order) {
        best.error =
            is_near(&list->segments[index], &old[index]) ? 0 : mismatch(&guess, &old[index]);
    } else if (best.index >= motion->before.count ||
               mismatch(&guess, &old[best.index]) > EXACT / 4) {
        best = find_likest(motion, &guess);
    }
    if (best.error > FURTHEST) {
        return (match_t){ 0 };
    }
    motion->next = best.index + 1;
    return (match_t){ .before = best.index,
                      .found = true,
                      .sure = best.error < SURE,
                      .clear = best.error <= fmaxf(CLEARLY * best.next_error, EXACT / 4),
                      .shift = point_sub(segment_middle(&list->segments[index]),
                                         segment_middle(&old[best.index])) };
}

bool motion_remember(motion_t *motion, const display_list_t *list)
{
    display_list_clear(&motion->before);
    display_list_append(&motion->before, list);
    return !motion->before.overflowed;
}
