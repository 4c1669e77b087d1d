#include "input/reduce.h"

#include <stdlib.h>
#include <string.h>

#include "vector/plan/place.h"
#include "vector/plan/rank/ranking.h"

enum { MIN_BUDGET = 2000, MIN_MOVING_BUDGET = 4000, MAX_BUDGET = 6000 };

// Spans longer than this are never split near an end, so that the work is n log n for any shape.
enum { FREE_SPLIT_SEGMENTS = 64 };

static const float TOLERANCE_STEP = 1.25f;

// Lines move by up to the first of these. They move by up to the second if that makes the picture
// so light that the rig may draw all of it.
static const float FINE_TOLERANCE = 0.002f, COARSE_TOLERANCE = 0.006f;

static const float COLOUR_ERROR = 0.02f; // a full change of colour counts as this distance
static const float SCREEN_WIDTH = 2;

// In the ranking's units: about half of what scanners draw in a refresh.
static const float MOST_LINE_COST = 50;

struct reducer_memory {
    history_t history;
    ranking_t ranking;
};

// One list's work. A part is what is kept or dropped whole, and the parts are numbered by rank.
typedef struct {
    display_list_t *list;
    size_t budget;
    float *errors;   // for each segment, the tolerance from which its end is no longer needed,
    uint32_t *parts; // and its part
    uint32_t *needs; // for each part, its segments at the present tolerance; 0 once it is dropped
    size_t part_count;
    float tolerance;
} reduce_job_t;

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

static bool continues(const segment_t *before, const segment_t *after)
{
    return point_equal(before->to, after->from) && before->pen.priority == after->pen.priority &&
           colour_is_lit(before->pen.colour) == colour_is_lit(after->pen.colour);
}

static void rate_strokes(const reduce_job_t *job)
{
    const segment_t *segments = job->list->segments;
    for (size_t first = 0, end; first < job->list->count; first = end) {
        end = first + 1;
        while (end < job->list->count && job->parts[end] == job->parts[first] &&
               continues(&segments[end - 1], &segments[end])) {
            end++;
        }
        job->errors[end - 1] = INFINITY;
        rate_corners(segments + first, job->errors + first, end - first, INFINITY);
    }
}

static size_t count_needed(const reduce_job_t *job, float tolerance)
{
    size_t needed = 0;
    for (size_t i = 0; i < job->list->count; i++) {
        needed += job->errors[i] > tolerance;
    }
    return needed;
}

// Sets the least tolerance that is enough by itself, or else the fine one and returns false.
static bool simplify(reduce_job_t *job)
{
    rate_strokes(job);
    const bool coarse = count_needed(job, FINE_TOLERANCE) > job->budget;
    if (coarse && count_needed(job, COARSE_TOLERANCE) > job->budget / 2) {
        job->tolerance = FINE_TOLERANCE;
        return false;
    }
    job->tolerance = LOSSLESS_MOVE;
    while (count_needed(job, job->tolerance) > job->budget) {
        job->tolerance *= TOLERANCE_STEP;
    }
    return true;
}

// Sets what each part needs, and returns the most.
static size_t count_needs(const reduce_job_t *job)
{
    size_t most = 0;
    memset(job->needs, 0, job->part_count * sizeof *job->needs);
    for (size_t i = 0; i < job->list->count; i++) {
        uint32_t *need = &job->needs[job->parts[i]];
        *need += job->errors[i] > job->tolerance;
        most = *need > most && job->parts[i] + 1 < job->part_count ? *need : most;
    }
    return most;
}

// A line that would take much of the budget is worth bending further rather than losing.
static void choose_parts(reduce_job_t *job)
{
    while (count_needs(job) > job->budget / 2 && job->tolerance < SCREEN_WIDTH) {
        job->tolerance *= TOLERANCE_STEP;
    }
    size_t left = job->budget;
    for (size_t part = 0; part < job->part_count; part++) {
        job->needs[part] = job->needs[part] <= left ? job->needs[part] : 0;
        left -= job->needs[part];
    }
}

// What can be seen of a list, and where each segment of that is in it.
typedef struct {
    display_list_t placed;
    uint32_t *origins; // those of the segments that cannot be seen follow, last first
} seen_t;

static bool find_seen(seen_t *seen, const display_list_t *list)
{
    seen->origins = calloc(list->count, sizeof *seen->origins);
    if (!seen->origins) {
        return false;
    }
    for (uint32_t i = 0, unseen = 0; i < list->count; i++) {
        segment_t segment = list->segments[i];
        if (place_segment(&segment)) {
            seen->origins[seen->placed.count] = i;
            display_list_add_line(&seen->placed, segment.from, segment.to, segment.pen);
        } else {
            unseen++;
            seen->origins[list->count - unseen] = i;
        }
    }
    return !seen->placed.overflowed;
}

// Lists the segments line by line, so that they can be merged whatever order they came in. All that
// cannot be seen is the last part.
static bool arrange(reduce_job_t *job, const ranking_t *ranking, const seen_t *seen)
{
    display_list_t old = { 0 };
    display_list_append(&old, job->list);
    if (old.overflowed) {
        return false;
    }
    const size_t seen_count = seen->placed.count;
    for (size_t i = 0; i < seen_count; i++) {
        const uint32_t end = ranking->chains.ends[i];
        const segment_t segment = old.segments[seen->origins[end / 2]];
        job->list->segments[i] =
            end % 2 ? (segment_t){ segment.to, segment.from, segment.pen } : segment;
        job->parts[i] = ranking->ranks.of_segments[end / 2];
    }
    for (size_t i = seen_count; i < old.count; i++) {
        job->list->segments[i] = old.segments[seen->origins[old.count - 1 - (i - seen_count)]];
        job->parts[i] = (uint32_t)ranking->ranks.count;
    }
    job->part_count = ranking->ranks.count + 1;
    display_list_free(&old);
    return true;
}

static bool thin_seen(reduce_job_t *job, reducer_t *reducer, const seen_t *seen)
{
    history_t *history = &reducer->memory->history;
    ranking_t *ranking = &reducer->memory->ranking;
    if (!history_advance(history, &seen->placed)) {
        return false;
    }
    const ranking_desc_t desc = { PRIORITY_VITAL + 1, job->budget, MOST_LINE_COST,
                                  history->has_fates ? history->pasts : NULL };
    if (!ranking_make(ranking, &seen->placed, desc) || !arrange(job, ranking, seen)) {
        return false;
    }
    simplify(job);
    choose_parts(job);
    for (size_t i = 0; i < seen->placed.count; i++) {
        ranking->ranks.of_segments[i] = job->needs[ranking->ranks.of_segments[i]] == 0;
    }
    return history_note(history, &seen->placed, ranking->ranks.of_segments, 1);
}

static bool thin(reduce_job_t *job, reducer_t *reducer)
{
    if (!reducer->memory) {
        reducer->memory = calloc(1, sizeof *reducer->memory);
    }
    seen_t seen = { 0 };
    const bool thinned =
        reducer->memory && find_seen(&seen, job->list) && thin_seen(job, reducer, &seen);
    display_list_free(&seen.placed);
    free(seen.origins);
    return thinned;
}

// Moves what is kept to the front.
static void rewrite(const reduce_job_t *job, reduction_t *reduction)
{
    segment_t *segments = job->list->segments;
    double all_ink = 0, dropped_ink = 0;
    bool merging = false;
    point_t from = { 0 };
    reduction->after = 0;
    for (size_t i = 0; i < job->list->count; i++) {
        const segment_t old = segments[i];
        const float length = clampf(point_distance(old.from, old.to), 0, 2 * SCREEN_WIDTH);
        const float ink = length > 0 ? length : DOT_INK_LENGTH;
        all_ink += ink;
        if (job->needs[job->parts[i]] == 0) {
            dropped_ink += ink;
            reduction->dropped++;
            continue;
        }
        from = merging ? from : old.from;
        merging = !(job->errors[i] > job->tolerance);
        if (merging) {
            reduction->moved_by = fmaxf(reduction->moved_by, job->errors[i]);
        } else {
            segments[reduction->after++] = (segment_t){ from, old.to, old.pen };
        }
    }
    reduction->share_dropped = (float)(dropped_ink / all_ink);
    job->list->count = reduction->after;
}

void reducer_free(reducer_t *reducer)
{
    if (reducer->memory) {
        history_free(&reducer->memory->history);
        ranking_free(&reducer->memory->ranking);
        free(reducer->memory);
    }
    *reducer = (reducer_t){ 0 };
}

bool reduce_frame(reducer_t *reducer, display_list_t *list, size_t budget, reduction_t *reduction,
                  problem_t *problem)
{
    *reduction = (reduction_t){ .before = list->count, .after = list->count };
    if (list->count <= budget) {
        return true;
    }
    reduce_job_t job = { list,
                         budget,
                         calloc(list->count, sizeof(float)),
                         calloc(list->count, sizeof(uint32_t)),
                         calloc(list->count + 1, sizeof(uint32_t)),
                         .part_count = 1 };
    bool has_memory = job.errors && job.parts && job.needs;
    if (has_memory && simplify(&job)) {
        count_needs(&job);
    } else if (has_memory) {
        has_memory = thin(&job, reducer);
    }
    if (has_memory) {
        rewrite(&job, reduction);
    }
    free(job.errors);
    free(job.parts);
    free(job.needs);
    if (!has_memory) {
        return FAIL(problem, "out of memory");
    }
    return true;
}

bool reduce_list(display_list_t *list, size_t budget, reduction_t *reduction, problem_t *problem)
{
    reducer_t reducer = { 0 };
    const bool reduced = reduce_frame(&reducer, list, budget, reduction, problem);
    reducer_free(&reducer);
    return reduced;
}

void reduction_add(reduction_t *sum, const reduction_t *other)
{
    sum->before += other->before;
    sum->after += other->after;
    sum->dropped += other->dropped;
    sum->moved_by = fmaxf(sum->moved_by, other->moved_by);
    sum->share_dropped = fmaxf(sum->share_dropped, other->share_dropped);
    sum->share_thinned = fmaxf(sum->share_thinned, other->share_thinned);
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
        problem_set(message,
                    "%s; the lines that are missed least, %.3g%% of the length, are dropped",
                    message->text, 100.0 * reduction->share_dropped);
    }
}
