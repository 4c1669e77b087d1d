#include "vector/plan/tour.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "vector/plan/tour_search.h"

enum {
    MAX_SEARCHED = 4000,     // more strokes than this just follow a space-filling curve
    MAX_INSERTION = 16000,   // new strokes times all strokes, for trying each in every place
    HILBERT_SIDE = 1u << 12, // cells
};

// How far a stroke may move between two frames, and how much it may grow, and still be itself.
static const float MAX_TRAVEL = 0.08f, MAX_GROWTH = 1.25f;

// What a change has to gain, as a share of the cost of a typical jump: in a tour that has been
// seen, where every change is a flicker, and in a new one.

static const float STEADY_GAIN = 0.15f, FRESH_GAIN = 0.001f;
static const float TYPICAL_JUMP = 0.2f;

struct tour_memory {
    uint32_t point_count;
    span_t span;
    float length;
    bool closed, reversed;
    uint32_t heir; // the stroke that takes its place, or GRAPH_NONE
};

void tour_free(tour_t *tour)
{
    free(tour->visits);
    free(tour->memories);
    free(tour->landmarks);
    *tour = (tour_t){ 0 };
}

void tour_forget(tour_t *tour)
{
    tour->memory_count = 0;
}

bool tour_as_listed(tour_t *tour, const strokes_t *strokes, size_t kept)
{
    if (!ARRAY_RESERVE(tour->visits, tour->capacity, kept)) {
        return false;
    }
    tour->count = 0;
    for (uint32_t i = 0; i < strokes->count; i++) {
        if (strokes->items[i].rank < kept) {
            tour->visits[tour->count++] = visit_plain(strokes, i);
        }
    }
    return true;
}

static point_t mark_of(const strokes_t *strokes, uint32_t index)
{
    const stroke_t *stroke = &strokes->items[index];
    const stroke_point_t *points = &strokes->points[stroke->first];
    return point_lerp(points[0].at, points[stroke->count / 2].at, 0.5f);
}

static bool remember(tour_t *tour, const strokes_t *strokes)
{
    const size_t count = tour->count <= MAX_SEARCHED ? tour->count : 0;
    tour->memory_count = 0;
    if (!ARRAY_RESERVE(tour->memories, tour->memory_capacity, count) ||
        !ARRAY_RESERVE(tour->landmarks, tour->landmark_capacity, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const visit_t *visit = &tour->visits[i];
        const stroke_t *stroke = &strokes->items[visit->stroke];
        tour->memories[i] = (tour_memory_t){ stroke->count,  visit->span,     stroke->length,
                                             stroke->closed, visit->reversed, GRAPH_NONE };
        tour->landmarks[i] = (landmark_t){ mark_of(strokes, visit->stroke), i };
    }
    nearest_index(tour->landmarks, count);
    tour->memory_count = count;
    return true;
}

// Gives a stroke the place of the nearest free one like it in the last tour, if there is one.
static bool inherit(tour_t *tour, const strokes_t *strokes, uint32_t index)
{
    const stroke_t *stroke = &strokes->items[index];
    const nearest_t near =
        nearest_find(tour->landmarks, tour->memory_count, mark_of(strokes, index));
    for (size_t i = 0; i < near.count && near.distances_squared[i] < MAX_TRAVEL * MAX_TRAVEL; i++) {
        tour_memory_t *memory = &tour->memories[near.owners[i]];
        if (memory->heir == GRAPH_NONE && memory->point_count == stroke->count &&
            memory->closed == stroke->closed && stroke->length <= MAX_GROWTH * memory->length &&
            memory->length <= MAX_GROWTH * stroke->length) {
            memory->heir = index;
            return true;
        }
    }
    return false;
}

// Puts the strokes that were seen before at the front, in their old order, and returns how many.
static size_t recall(tour_t *tour, const strokes_t *strokes)
{
    size_t known = tour->count;
    for (size_t i = tour->count; i-- > 0;) {
        if (!inherit(tour, strokes, tour->visits[i].stroke)) {
            tour->visits[--known] = tour->visits[i];
        }
    }
    for (size_t i = 0, place = 0; i < tour->memory_count; i++) {
        const tour_memory_t *memory = &tour->memories[i];
        if (memory->heir != GRAPH_NONE) {
            tour->visits[place++] =
                visit_make(strokes, memory->heir, memory->span, memory->reversed);
        }
    }
    return known;
}

// Moves the visit at `count` to where it adds least to the tour of those before it.
static void insert(visit_t *visits, size_t count, const strokes_t *strokes,
                   const route_costs_t *costs)
{
    const visit_t ways[] = { visits[count], visit_flip(visits[count]) };
    size_t best = 0;
    float least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const port_t *before = &visits[i].out, *after = &visits[(i + 1) % count].in;
        const float added = fminf(visit_cost(strokes, &ways[0], costs, before, after),
                                  visit_cost(strokes, &ways[1], costs, before, after)) -
                            link_cost(costs, before, after);
        if (added < least) {
            least = added;
            best = i;
        }
    }
    const visit_t chosen = visit_cheapest(strokes, ways[0].stroke, costs, &visits[best].out,
                                          &visits[(best + 1) % count].in);
    memmove(&visits[best + 2], &visits[best + 1], (count - best - 1) * sizeof *visits);
    visits[best + 1] = chosen;
}

static uint32_t hilbert_index(point_t p)
{
    uint32_t x = (uint32_t)clampf((p.x + 1) / 2 * HILBERT_SIDE, 0, HILBERT_SIDE - 1);
    uint32_t y = (uint32_t)clampf((p.y + 1) / 2 * HILBERT_SIDE, 0, HILBERT_SIDE - 1);
    uint32_t index = 0;
    for (uint32_t half = HILBERT_SIDE / 2; half > 0; half /= 2) {
        const uint32_t right = (x & half) != 0, up = (y & half) != 0;
        index = 4 * index + (3 * right ^ up);
        const uint32_t mirror = right && !up ? ~0u : 0, swap = up ? 0 : x ^ y;
        x ^= mirror ^ swap;
        y ^= mirror ^ swap;
    }
    return index;
}

static int compare_keys(const void *a, const void *b)
{
    const uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static bool sort_along_curve(tour_t *tour, const strokes_t *strokes)
{
    uint64_t *keys = malloc(tour->count * sizeof *keys);
    if (!keys) {
        return false;
    }
    for (size_t i = 0; i < tour->count; i++) {
        const uint32_t stroke = tour->visits[i].stroke;
        keys[i] = (uint64_t)hilbert_index(mark_of(strokes, stroke)) << 32 | stroke;
    }
    qsort(keys, tour->count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < tour->count; i++) {
        tour->visits[i] = visit_plain(strokes, (uint32_t)keys[i]);
    }
    free(keys);
    return true;
}

bool tour_plan(tour_t *tour, const strokes_t *strokes, size_t kept, const route_costs_t *costs)
{
    if (!tour_as_listed(tour, strokes, kept)) {
        return false;
    }
    if (tour->count > MAX_SEARCHED) {
        return sort_along_curve(tour, strokes) && remember(tour, strokes);
    }
    const size_t known = recall(tour, strokes), unknown = tour->count - known;
    bool steady = 3 * known > unknown;
    if (unknown * tour->count <= MAX_INSERTION || 8 * unknown < known) {
        for (size_t count = known > 0 ? known : 1; count < tour->count; count++) {
            insert(tour->visits, count, strokes, costs);
        }
    } else if (sort_along_curve(tour, strokes)) {
        steady = false;
    } else {
        return false;
    }
    const port_t here = { .at = { 0, 0 } }, there = { .at = { TYPICAL_JUMP, 0 } };
    const float least_gain = (steady ? STEADY_GAIN : FRESH_GAIN) * link_cost(costs, &here, &there);
    return tour_search(tour->visits, tour->count, strokes, costs, least_gain) &&
           remember(tour, strokes);
}
