#include "vector/plan/order.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "vector/plan/order_search.h"

enum {
    MAX_SEARCHED = 4000,     // more strokes than this just follow a space-filling curve
    MAX_INSERTION = 16000,   // new strokes times all strokes, for trying each in every place
    MAX_PLACING = 1000000,   // the same, for trying each beside its nearest
    HILBERT_SIDE = 1u << 12, // cells
};

// A thrifty order looks at one stroke in THRIFT, if fewer than one in FAMILIAR have come or gone.
enum { THRIFT = 6, FAMILIAR = 3 };

// How far a stroke may move between two frames, and how much it may grow, and still be itself.
static const float MAX_TRAVEL = 0.08f, MAX_GROWTH = 1.25f;

// What a change has to gain, as a share of the cost of a typical jump: in an order that has been
// seen, where every change is a flicker, and in a new one.

static const float STEADY_GAIN = 0.15f, FRESH_GAIN = 0.001f;
static const float TYPICAL_JUMP = 0.2f;

struct order_memory {
    uint32_t point_count;
    point_range_t range;
    float length;
    bool closed, reversed;
    uint32_t successor; // the stroke that takes its place, or GRAPH_NONE
};

void order_free(order_t *order)
{
    free(order->entries);
    free(order->memories);
    free(order->tree);
    *order = (order_t){ 0 };
}

void order_forget(order_t *order)
{
    order->memory_count = 0;
}

bool order_as_listed(order_t *order, const strokes_t *strokes, size_t kept)
{
    if (!ARRAY_RESERVE(order->entries, order->capacity, strokes_within(strokes, kept))) {
        return false;
    }
    order->count = 0;
    for (uint32_t i = 0; i < strokes->count; i++) {
        if (strokes->items[i].rank < kept) {
            order->entries[order->count++] = entry_plain(strokes, i);
        }
    }
    return true;
}

static point_t centre_of(const strokes_t *strokes, uint32_t index)
{
    const stroke_t *stroke = &strokes->items[index];
    const stroke_point_t *points = &strokes->points[stroke->first];
    return point_lerp(points[0].at, points[stroke->count / 2].at, 0.5f);
}

static bool remember(order_t *order, const strokes_t *strokes)
{
    const size_t count = order->count <= MAX_SEARCHED ? order->count : 0;
    order->memory_count = 0;
    if (!ARRAY_RESERVE(order->memories, order->memory_capacity, count) ||
        !ARRAY_RESERVE(order->tree, order->tree_capacity, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const order_entry_t *entry = &order->entries[i];
        const stroke_t *stroke = &strokes->items[entry->stroke];
        order->memories[i] = (order_memory_t){ stroke->count,  entry->range,    stroke->length,
                                               stroke->closed, entry->reversed, GRAPH_NONE };
        order->tree[i] = (tree_point_t){ centre_of(strokes, entry->stroke), i };
    }
    nearest_index(order->tree, count);
    order->memory_count = count;
    return true;
}

// Gives a stroke the place of the nearest free one like it in the last order, if there is one.
static bool take_old_place(order_t *order, const strokes_t *strokes, uint32_t index)
{
    const stroke_t *stroke = &strokes->items[index];
    const nearest_t near =
        nearest_within(order->tree, order->memory_count, centre_of(strokes, index), MAX_TRAVEL);
    for (size_t i = 0; i < near.count; i++) {
        order_memory_t *memory = &order->memories[near.owners[i]];
        if (memory->successor == GRAPH_NONE && memory->point_count == stroke->count &&
            memory->closed == stroke->closed && stroke->length <= MAX_GROWTH * memory->length &&
            memory->length <= MAX_GROWTH * stroke->length) {
            memory->successor = index;
            return true;
        }
    }
    return false;
}

// Puts the strokes that were seen before at the front, in their old order, and returns how many.
static size_t recall(order_t *order, const strokes_t *strokes)
{
    size_t known = order->count;
    for (size_t i = order->count; i-- > 0;) {
        if (!take_old_place(order, strokes, order->entries[i].stroke)) {
            known--;
            order->entries[known] = order->entries[i];
        }
    }
    for (size_t i = 0, place = 0; i < order->memory_count; i++) {
        const order_memory_t *memory = &order->memories[i];
        if (memory->successor != GRAPH_NONE) {
            order->entries[place++] =
                entry_make(strokes, memory->successor, memory->range, memory->reversed);
        }
    }
    return known;
}

// Moves the entry at `count` to where it adds least to the order of those before it, trying the
// places after each entry from `first` up to `end`.
static void insert(order_entry_t *entries, size_t count, size_t first, size_t end,
                   const strokes_t *strokes, const route_costs_t *costs)
{
    const order_entry_t ways[] = { entries[count], entry_flip(entries[count]) };
    size_t best = first;
    float least = INFINITY;
    for (size_t i = first; i < end; i++) {
        const stroke_end_t *before = &entries[i].out,
                           *after = &entries[i + 1 < count ? i + 1 : 0].in;
        const float added = fminf(entry_cost(strokes, &ways[0], costs, before, after),
                                  entry_cost(strokes, &ways[1], costs, before, after)) -
                            link_cost(costs, before, after);
        if (added < least) {
            least = added;
            best = i;
        }
    }
    const order_entry_t chosen = entry_cheapest(strokes, ways[0].stroke, costs, &entries[best].out,
                                                &entries[best + 1 < count ? best + 1 : 0].in);
    memmove(&entries[best + 2], &entries[best + 1], (count - best - 1) * sizeof *entries);
    entries[best + 1] = chosen;
}

static void insert_beside_nearest(order_entry_t *entries, size_t count, const strokes_t *strokes,
                                  const route_costs_t *costs)
{
    size_t nearest = 0;
    float least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const point_t apart = point_sub(entries[i].out.at, entries[count].in.at);
        if (point_dot(apart, apart) < least) {
            least = point_dot(apart, apart);
            nearest = i;
        }
    }
    insert(entries, count, nearest > 0 ? nearest - 1 : 0, nearest + 1, strokes, costs);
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

static bool sort_along_curve(order_t *order, const strokes_t *strokes)
{
    uint64_t *keys = malloc(order->count * sizeof *keys);
    if (!keys) {
        return false;
    }
    for (size_t i = 0; i < order->count; i++) {
        const uint32_t stroke = order->entries[i].stroke;
        keys[i] = (uint64_t)hilbert_index(centre_of(strokes, stroke)) << 32 | stroke;
    }
    qsort(keys, order->count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < order->count; i++) {
        order->entries[i] = entry_plain(strokes, (uint32_t)keys[i]);
    }
    free(keys);
    return true;
}

static void reverse_places(order_entry_t *entries, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const order_entry_t held = entries[i];
        entries[i] = entries[count - 1 - i];
        entries[count - 1 - i] = held;
    }
}

// A tour costs the same wherever it begins, but a picture's first frame comes from where the last
// picture ended, and leaves out the link that closes the tour.
static void begin_near(order_t *order, const stroke_end_t *beam, const route_costs_t *costs)
{
    order_entry_t *entries = order->entries;
    size_t best = 0;
    float least = INFINITY;
    for (size_t i = 0; i < order->count; i++) {
        const stroke_end_t *closing = &entries[(i > 0 ? i : order->count) - 1].out;
        const float added =
            link_cost(costs, beam, &entries[i].in) - link_cost(costs, closing, &entries[i].in);
        if (added < least) {
            least = added;
            best = i;
        }
    }
    reverse_places(entries, best);
    reverse_places(entries + best, order->count - best);
    reverse_places(entries, order->count);
}

bool order_plan(order_t *order, const strokes_t *strokes, size_t kept, const route_costs_t *costs)
{
    const bool follows = order->memory_count > 0 && order->count > 0;
    const stroke_end_t beam = follows ? order->entries[order->count - 1].out : (stroke_end_t){ 0 };
    if (!order_as_listed(order, strokes, kept)) {
        return false;
    }
    if (order->count > MAX_SEARCHED) {
        if (!sort_along_curve(order, strokes)) {
            return false;
        }
        return remember(order, strokes);
    }
    const size_t known = recall(order, strokes), unknown = order->count - known;
    bool steady = 3 * known > unknown;
    if (unknown * order->count <= MAX_INSERTION || 8 * unknown < known) {
        for (size_t count = known > 0 ? known : 1; count < order->count; count++) {
            insert(order->entries, count, 0, count, strokes, costs);
        }
    } else if (unknown * order->count <= MAX_PLACING && unknown < known) {
        // An explosion must not put all the rest in another order.
        for (size_t count = known; count < order->count; count++) {
            insert_beside_nearest(order->entries, count, strokes, costs);
        }
    } else {
        if (!sort_along_curve(order, strokes)) {
            return false;
        }
        steady = false;
    }
    const stroke_end_t here = { .at = { 0, 0 } }, there = { .at = { TYPICAL_JUMP, 0 } };
    const float least_gain = (steady ? STEADY_GAIN : FRESH_GAIN) * link_cost(costs, &here, &there);
    const bool is_familiar =
        known > 0 && FAMILIAR * (order->count + order->memory_count - 2 * known) < known;
    const search_desc_t desc = { least_gain, order->thrifty && is_familiar ? THRIFT : 1,
                                 order->turn++ };
    if (!order_search(order->entries, order->count, strokes, costs, desc)) {
        return false;
    }
    if (follows && !steady && order->count > 0) {
        begin_near(order, &beam, costs);
    }
    return remember(order, strokes);
}
