#include "vector/plan/rank/surplus.h"

#include <stdlib.h>

#include "vector/plan/rank/spacing.h"

enum { MOST_KEPT = 12000, SIZES = 5, PRIORITIES = PRIORITY_VITAL - PRIORITY_SCENERY + 1 };
enum { KINDS = PRIORITIES * SIZES * 2 * SPACING_CELLS };
static const float SIZE_LIMITS[SIZES - 1] = { 0.01f, 0.04f, 0.15f, 0.6f };

typedef struct {
    uint32_t count, seen;
} kind_tally_t;

static size_t kind_of(const chain_t *chain)
{
    size_t kind = (size_t)(chain->pen.priority - PRIORITY_SCENERY) * SIZES;
    for (size_t i = 0; i < COUNT_OF(SIZE_LIMITS); i++) {
        kind += chain->size > SIZE_LIMITS[i];
    }
    return (2 * kind + (chain->count > 1)) * SPACING_CELLS + spacing_cell(chain->centre);
}

static uint32_t find_quota(const kind_tally_t *tallies)
{
    uint32_t quota = MOST_KEPT;
    for (; quota > 1; quota -= quota / 8 + 1) {
        size_t kept = 0;
        for (size_t kind = 0; kind < KINDS; kind++) {
            kept += tallies[kind].count < quota ? tallies[kind].count : quota;
        }
        if (kept <= MOST_KEPT) {
            break;
        }
    }
    return quota;
}

bool surplus_set_aside(chains_t *chains, uint32_t *kept)
{
    *kept = (uint32_t)chains->count;
    if (chains->count <= MOST_KEPT) {
        return true;
    }
    kind_tally_t *tallies = calloc(KINDS, sizeof *tallies);
    if (!tallies) {
        return false;
    }
    for (size_t c = 0; c < chains->count; c++) {
        tallies[kind_of(&chains->items[c])].count++;
    }
    const uint32_t quota = find_quota(tallies);
    *kept = 0;
    for (size_t c = 0; c < chains->count; c++) {
        const chain_t chain = chains->items[c];
        kind_tally_t *tally = &tallies[kind_of(&chain)];
        const bool its_turn = (uint64_t)tally->seen * quota % tally->count < quota;
        tally->seen++;
        if (its_turn || chain.fate == FATE_DRAWN) {
            chains->items[c] = chains->items[*kept];
            chains->items[*kept] = chain;
            ++*kept;
        }
    }
    free(tallies);
    return true;
}
