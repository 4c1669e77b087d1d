#include "vector/plan/rank/spread.h"

#include <stdlib.h>

// A ring's ends are within this share of its size. The sine is for a family's mean.
static const float RING_GAP = 0.2f, PARALLEL = 0.03f;

// Lines this near to one straight line are a row, such as those on both sides of a hole.
static const float SAME_ROW = 0.0005f;

// In a regular family, nearly every row is centred within this share of its width of the last.
static const float ALIGNED = 0.25f, NEARLY_ALL = 0.85f;

static const float WIDEST_GAP = 0.05f;

typedef struct {
    const chain_t *chain;
    uint32_t rank;
    float offset; // across the family
} member_t;

typedef struct {
    size_t end; // among the members
    point_t centre;
    float width, cost;
    float share; // of the family's breadth, that lies between it and the row before
} row_t;

static int by_family_and_offset(const void *left, const void *right)
{
    const member_t *a = left, *b = right;
    if (a->chain->family != b->chain->family) {
        return a->chain->family < b->chain->family ? -1 : 1;
    }
    if (a->offset != b->offset) {
        return a->offset < b->offset ? -1 : 1;
    }
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static point_t chord_of(const chains_t *chains, const chain_t *chain)
{
    return point_sub(chain_point(chains, chain, chain->count), chain_point(chains, chain, 0));
}

// Sorts a family from one side to the other. Returns false if it is neither rings nor parallel.
static bool put_in_order(const chains_t *chains, member_t *members, size_t count)
{
    point_t sum = { 0 };
    float chords = 0, sizes = 0, astray = 0;
    for (size_t i = 0; i < count; i++) {
        const point_t chord = chord_of(chains, members[i].chain);
        sum = point_dot(sum, chord) < 0 ? point_sub(sum, chord) : point_add(sum, chord);
        chords += point_length(chord);
        sizes += members[i].chain->size;
    }
    const point_t heading = point_direction((point_t){ 0 }, sum);
    const bool rings = chords < RING_GAP * sizes;
    for (size_t i = 0; i < count; i++) {
        const chain_t *chain = members[i].chain;
        members[i].offset = rings ? chain->size / 2 : point_cross(heading, chain->centre);
        astray += fabsf(point_cross(heading, chord_of(chains, chain)));
    }
    qsort(members, count, sizeof *members, by_family_and_offset);
    return rings || astray < PARALLEL * chords;
}

// With the root of each gap for its share, dense hatching stays darker, but light is not left bare.
static row_t row_at(const member_t *members, size_t count, size_t first)
{
    const float gap = first > 0 ? members[first].offset - members[first - 1].offset : 0;
    row_t row = { .end = first, .share = sqrtf(fminf(gap, WIDEST_GAP)) };
    for (; row.end < count && members[row.end].offset <= members[first].offset + SAME_ROW;
         row.end++) {
        const chain_t *chain = members[row.end].chain;
        row.width += chain->size;
        row.cost += chain->cost;
        row.centre = point_lerp(row.centre, chain->centre, chain->size / row.width);
    }
    return row;
}

// How many rows of a sorted family cost as much as `cost`, for each share of its breadth. It is 0
// if the family is not regular, as when two shapes side by side have rows that alternate.
static float rows_a_share(const member_t *members, size_t count, float cost)
{
    float rows = 0, aligned = 0, breadth = 0, costs = 0;
    for (row_t last = { 0 }, row; last.end < count; last = row) {
        row = row_at(members, count, last.end);
        rows++;
        aligned += point_distance(row.centre, last.centre) < ALIGNED * row.width + WIDEST_GAP / 2
                       ? 1.0f
                       : 0.0f;
        breadth += row.share;
        costs += row.share * row.cost;
    }
    if (aligned < NEARLY_ALL * rows || breadth == 0) {
        return 0;
    }
    return (roundf(cost * breadth / costs) + 1) / breadth;
}

static void spread_family(const chains_t *chains, member_t *members, size_t count, bool *keep)
{
    size_t kept = 0, known = 0;
    float cost = 0;
    for (size_t i = 0; i < count; i++) {
        kept += keep[members[i].rank];
        cost += keep[members[i].rank] ? members[i].chain->cost : 0;
        known += members[i].chain->fate != FATE_UNKNOWN;
    }
    if (kept == 0 || kept == count || 2 * known > count || !put_in_order(chains, members, count)) {
        return;
    }
    const float rate = rows_a_share(members, count, cost);
    float due = 0;
    for (size_t first = 0; rate > 0 && first < count;) {
        const row_t row = row_at(members, count, first);
        const float next_share = row.end < count ? row_at(members, count, row.end).share : 0;
        due += rate * row.share;
        const bool chosen = due + rate * next_share / 2 >= 1 && row.end < count;
        due = chosen ? fminf(due - 1, 1) : due;
        for (; first < row.end; first++) {
            keep[members[first].rank] = chosen;
        }
    }
}

static size_t list_members(const ranking_t *ranking, member_t *members)
{
    const chains_t *chains = &ranking->chains;
    size_t count = 0;
    for (uint32_t c = 0; c < chains->count; c++) {
        const chain_t *chain = &chains->items[c];
        if (chain->role == ROLE_HATCHING) {
            members[count++] =
                (member_t){ chain, ranking->ranks.of_segments[chains->ends[chain->first] / 2], 0 };
        }
    }
    qsort(members, count, sizeof *members, by_family_and_offset);
    return count;
}

// Moves the ranks that are kept ahead of the others, and returns how many they are.
static size_t renumber(ranking_t *ranking, const bool *keep, uint32_t *new_ranks)
{
    uint32_t next = 0;
    for (size_t rank = 0; rank < ranking->ranks.count; rank++) {
        new_ranks[rank] = next;
        next += keep[rank];
    }
    const size_t kept = next;
    for (size_t rank = 0; rank < ranking->ranks.count; rank++) {
        new_ranks[rank] = keep[rank] ? new_ranks[rank] : next;
        next += !keep[rank];
    }
    for (size_t i = 0; i < ranking->chains.list->count; i++) {
        ranking->ranks.of_segments[i] = new_ranks[ranking->ranks.of_segments[i]];
    }
    return kept;
}

bool ranking_spread(ranking_t *ranking, size_t *kept)
{
    member_t *members = calloc(ranking->chains.count + 1, sizeof *members);
    bool *keep = calloc(ranking->ranks.count + 1, sizeof *keep);
    uint32_t *new_ranks = calloc(ranking->ranks.count + 1, sizeof *new_ranks);
    const bool has_memory = members && keep && new_ranks;
    if (has_memory) {
        for (size_t rank = 0; rank < *kept; rank++) {
            keep[rank] = true;
        }
        const size_t count = list_members(ranking, members);
        for (size_t first = 0, end = 0; first < count; first = end) {
            while (end < count && members[end].chain->family == members[first].chain->family) {
                end++;
            }
            spread_family(&ranking->chains, members + first, end - first, keep);
        }
        *kept = renumber(ranking, keep, new_ranks);
    }
    free(members);
    free(keep);
    free(new_ranks);
    return has_memory;
}
