#include "vector/plan/rank/surplus.h"

#include <stdlib.h>

#include "vector/plan/rank/spacing.h"

enum {
    MOST_KEPT = 12000,
    SIZES = 5,
    SHAPES = 3,
    PRIORITIES = PRIORITY_VITAL - PRIORITY_SCENERY + 1
};
enum { KINDS = PRIORITIES * SIZES * SHAPES };
static const float SIZE_LIMITS[SIZES - 1] = { 0.01f, 0.04f, 0.15f, 0.6f };

static const float WEIGHT_A_LENGTH = 14, MOST_WEIGHT = 24;

static size_t kind_of(const chain_t *chain)
{
    size_t kind = (size_t)(chain->pen.priority - PRIORITY_SCENERY) * SIZES;
    for (size_t i = 0; i < COUNT_OF(SIZE_LIMITS); i++) {
        kind += chain->size > SIZE_LIMITS[i];
    }
    return SHAPES * kind + (chain->count > 1) + chain->closed;
}

// Looking at a chain takes longer the longer it is.
static uint32_t weight_of(const chain_t *chain)
{
    return 1 + (uint32_t)clampf(WEIGHT_A_LENGTH * chain->length, 0, MOST_WEIGHT);
}

static uint32_t find_quota(const uint32_t *weights)
{
    uint32_t quota = MOST_KEPT;
    for (; quota > 1; quota -= quota / 8 + 1) {
        size_t kept = 0;
        for (size_t kind = 0; kind < KINDS; kind++) {
            kept += weights[kind] < quota ? weights[kind] : quota;
        }
        if (kept <= MOST_KEPT) {
            break;
        }
    }
    return quota;
}

bool surplus_set_aside(chains_t *chains, uint32_t *kept)
{
    uint32_t weights[KINDS] = { 0 }, whole = 0;
    for (size_t c = 0; c < chains->count; c++) {
        weights[kind_of(&chains->items[c])] += weight_of(&chains->items[c]);
        whole += weight_of(&chains->items[c]);
    }
    *kept = (uint32_t)chains->count;
    if (whole <= MOST_KEPT) {
        return true;
    }
    uint32_t *seen = calloc((size_t)KINDS * SPACING_CELLS, sizeof *seen);
    if (!seen) {
        return false;
    }
    const uint32_t quota = find_quota(weights);
    *kept = 0;
    for (size_t c = 0; c < chains->count; c++) {
        const chain_t chain = chains->items[c];
        const size_t kind = kind_of(&chain);
        uint32_t *seen_here = &seen[kind * SPACING_CELLS + spacing_cell(chain.centre)];
        const bool its_turn = (uint64_t)*seen_here * quota % weights[kind] < quota;
        ++*seen_here;
        if (its_turn || chain.fate == FATE_DRAWN) {
            chains->items[c] = chains->items[*kept];
            chains->items[*kept] = chain;
            ++*kept;
        }
    }
    free(seen);
    return true;
}
