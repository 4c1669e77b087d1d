#include "input/reduce.h"

#include <stdlib.h>

#include "input/box.h"

enum { MIN_BUDGET = 2000, MIN_MOVING_BUDGET = 4000, MAX_BUDGET = 6000 };

// Spans longer than this are never split near an end, so that the work is n log n for any shape.
enum { FREE_SPLIT_SEGMENTS = 64 };

static const float TOLERANCE_STEP = 1.25f;
static const float VISIBLE_TOLERANCE = 0.008f; // past this it is better to lose small strokes
static const float COLOUR_ERROR = 0.02f;       // a full change of colour counts as this distance
static const float SCREEN_WIDTH = 2;

// A run of segments that join end to start.
typedef struct {
    uint32_t first, count;
    uint32_t needed; // segments at the present tolerance
    priority_t priority;
    float rank; // the highest of each priority are kept
} ranked_stroke_t;

typedef struct {
    segment_t *segments;
    float *errors; // for each segment, the tolerance from which its end is no longer needed
    ranked_stroke_t *strokes;
    size_t stroke_count;
} reducer_t;

size_t reduce_budget(const rig_t *rig)
{
    return (size_t)clampf(1.5f * (float)rig_max_frame_samples(rig), MIN_BUDGET, MAX_BUDGET);
}

size_t reduce_moving_budget(const rig_t *rig)
{
    const size_t budget = reduce_budget(rig);
    return budget > MIN_MOVING_BUDGET ? budget : MIN_MOVING_BUDGET;
}

// How far a segment's end is from a chord that ends with `last`, and so takes its colour.
static float error_of_merging(const segment_t *segment, point_t from, const segment_t *last)
{
    const colour_t a = segment->pen.colour, b = last->pen.colour;
    const colour_t change = { fabsf(a.r - b.r), fabsf(a.g - b.g), fabsf(a.b - b.b) };
    return fmaxf(point_segment_distance(segment->to, from, last->to),
                 COLOUR_ERROR * colour_brightness(change));
}

// Douglas and Peucker's splitting, for all tolerances at once.
static void rate_corners(const segment_t *segments, float *errors, size_t count, float ceiling)
{
    while (count > 1) {
        const size_t margin = count > FREE_SPLIT_SEGMENTS ? count / 16 : 0;
        size_t split = count / 2 - 1;
        float worst = 0, worst_allowed = 0;
        for (size_t i = 0; i + 1 < count; i++) {
            const float distance =
                error_of_merging(&segments[i], segments[0].from, &segments[count - 1]);
            worst = distance > worst ? distance : worst;
            if (distance > 0 && distance >= worst_allowed && i >= margin && i + margin < count) {
                worst_allowed = distance;
                split = i;
            }
        }
        // A loop keeps its far side, or it would shrink to a dot, which is bright.
        const bool loop = point_equal(segments[0].from, segments[count - 1].to);
        ceiling = loop && worst > 0 ? ceiling : fminf(worst, ceiling);
        errors[split] = ceiling;
        split++;
        rate_corners(segments, errors, split, ceiling);
        segments += split;
        errors += split;
        count -= split;
    }
}

// Its size on the screen. Chance has a say, so that a field of equal marks thins out evenly.
static float rank_stroke(const segment_t *segments, size_t count, size_t stroke_number)
{
    box_t bounds = box_empty();
    box_include(&bounds, segments[0].from);
    for (size_t i = 0; i < count; i++) {
        box_include(&bounds, segments[i].to);
    }
    bounds = box_overlap(bounds, (box_t){ { -1, -1 }, { 1, 1 } });
    if (box_is_empty(bounds)) {
        return 0;
    }
    uint32_t hash = (uint32_t)stroke_number * 0x9e3779b1U;
    hash = (hash ^ hash >> 15) * 0x85ebca6bU;
    const float luck = 1 + (float)(hash >> 16) / UINT16_MAX;
    const float size = box_longer_side(bounds);
    return (size > 0 ? size : DOT_INK_LENGTH) * luck * colour_brightness(segments[0].pen.colour);
}

static bool continues(const segment_t *before, const segment_t *after)
{
    return point_equal(before->to, after->from) && before->pen.priority == after->pen.priority &&
           colour_is_lit(before->pen.colour) == colour_is_lit(after->pen.colour);
}

static void find_strokes(reducer_t *reducer, size_t segment_count)
{
    for (size_t first = 0, count; first < segment_count; first += count) {
        const segment_t *run = reducer->segments + first;
        count = 1;
        while (first + count < segment_count && continues(&run[count - 1], &run[count])) {
            count++;
        }
        reducer->errors[first + count - 1] = INFINITY;
        rate_corners(run, reducer->errors + first, count, INFINITY);
        reducer->strokes[reducer->stroke_count] =
            (ranked_stroke_t){ .first = (uint32_t)first,
                               .count = (uint32_t)count,
                               .priority = run->pen.priority,
                               .rank = rank_stroke(run, count, reducer->stroke_count) };
        reducer->stroke_count++;
    }
}

// Sets what each stroke needs, and says whether this tolerance will do.
static bool try_tolerance(const reducer_t *reducer, float tolerance, size_t budget)
{
    size_t total = 0, heaviest = 0;
    for (size_t s = 0; s < reducer->stroke_count; s++) {
        ranked_stroke_t *stroke = &reducer->strokes[s];
        stroke->needed = 0;
        for (size_t i = 0; i < stroke->count; i++) {
            stroke->needed += reducer->errors[stroke->first + i] > tolerance;
        }
        total += stroke->needed;
        heaviest = stroke->needed > heaviest ? stroke->needed : heaviest;
    }
    // A stroke that is a large part of the picture is worth bending further rather than losing.
    return total <= budget || (tolerance >= VISIBLE_TOLERANCE && heaviest <= budget / 4) ||
           tolerance > SCREEN_WIDTH;
}

static int by_order(const void *a, const void *b)
{
    const ranked_stroke_t *first = a, *second = b;
    return (first->first > second->first) - (first->first < second->first);
}

static int by_rank(const void *a, const void *b)
{
    const ranked_stroke_t *first = a, *second = b;
    if (first->priority != second->priority) {
        return first->priority > second->priority ? -1 : 1;
    }
    if (first->rank == second->rank) {
        return by_order(a, b);
    }
    return first->rank > second->rank ? -1 : 1;
}

// Leaves the strokes that fit, in drawing order, and counts those that do not.
static void choose_strokes(reducer_t *reducer, size_t budget, reduction_t *reduction)
{
    qsort(reducer->strokes, reducer->stroke_count, sizeof(ranked_stroke_t), by_rank);
    double all_ink = 0, dropped_ink = 0;
    size_t kept = 0;
    for (size_t s = 0; s < reducer->stroke_count; s++) {
        const ranked_stroke_t stroke = reducer->strokes[s];
        double ink = 0;
        for (size_t i = stroke.first; i < stroke.first + stroke.count; i++) {
            ink += clampf(point_distance(reducer->segments[i].from, reducer->segments[i].to), 0,
                          2 * SCREEN_WIDTH);
        }
        ink = ink > 0 ? ink : DOT_INK_LENGTH;
        all_ink += ink;
        if (stroke.needed <= budget) {
            budget -= stroke.needed;
            reducer->strokes[kept++] = stroke;
        } else {
            dropped_ink += ink;
            reduction->dropped += stroke.count;
        }
    }
    reducer->stroke_count = kept;
    qsort(reducer->strokes, kept, sizeof(ranked_stroke_t), by_order);
    reduction->share_dropped = dropped_ink > 0 ? (float)(dropped_ink / all_ink) : 0;
}

// Moves what is kept to the front.
static void rewrite(const reducer_t *reducer, float tolerance, reduction_t *reduction)
{
    reduction->after = 0;
    for (size_t s = 0; s < reducer->stroke_count; s++) {
        const ranked_stroke_t *stroke = &reducer->strokes[s];
        point_t from = reducer->segments[stroke->first].from;
        for (size_t i = stroke->first; i < stroke->first + stroke->count; i++) {
            const segment_t old = reducer->segments[i];
            if (reducer->errors[i] > tolerance) {
                reducer->segments[reduction->after++] = (segment_t){ from, old.to, old.pen };
                from = old.to;
            } else {
                reduction->moved_by = fmaxf(reduction->moved_by, reducer->errors[i]);
            }
        }
    }
}

bool reduce_list(display_list_t *list, size_t budget, reduction_t *reduction, problem_t *problem)
{
    *reduction = (reduction_t){ .before = list->count, .after = list->count };
    if (list->count <= budget) {
        return true;
    }
    reducer_t reducer = { list->segments, calloc(list->count, sizeof(float)),
                          calloc(list->count, sizeof(ranked_stroke_t)), 0 };
    const bool has_memory = reducer.errors && reducer.strokes;
    if (has_memory) {
        find_strokes(&reducer, list->count);
        float tolerance = LOSSLESS_MOVE;
        while (!try_tolerance(&reducer, tolerance, budget)) {
            tolerance *= TOLERANCE_STEP;
        }
        choose_strokes(&reducer, budget, reduction);
        rewrite(&reducer, tolerance, reduction);
        list->count = reduction->after;
    }
    free(reducer.errors);
    free(reducer.strokes);
    if (!has_memory) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

bool reduction_is_lossy(const reduction_t *reduction)
{
    return reduction->dropped > 0 || reduction->share_thinned > 0 ||
           reduction->moved_by > LOSSLESS_MOVE;
}

void reduction_describe(const reduction_t *reduction, const char *name, problem_t *message)
{
    problem_set(message, "%s is too heavy for this rig", name);
    if (reduction->share_thinned > 0) {
        problem_set(message, "%s; %.0f%% of its shapes are left out", message->text,
                    ceil(100.0 * reduction->share_thinned));
    }
    if (reduction->after < reduction->before) {
        problem_set(message, "%s; %zu segments are cut to %zu", message->text, reduction->before,
                    reduction->after);
    }
    if (reduction->moved_by > LOSSLESS_MOVE) {
        problem_set(message, "%s; lines move by up to %.2f%% of the width", message->text,
                    (double)(100 * reduction->moved_by / SCREEN_WIDTH));
    }
    if (reduction->dropped > 0) {
        problem_set(message, "%s; the smallest strokes, %.3g%% of the length, are dropped",
                    message->text, 100.0 * reduction->share_dropped);
    }
}
