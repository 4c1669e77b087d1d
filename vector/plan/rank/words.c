#include "vector/plan/rank/words.h"

#include <stdlib.h>
#include <string.h>

#include "vector/plan/rank/sets.h"
#include "vector/plan/rank/surroundings.h"

// Chains that touch are one figure if there are no more than these. More are a mesh.
enum { MOST_IN_LETTER = 40, MOST_IN_LARGE_FIGURE = 5 };
static const float LARGEST_LETTER = 0.45f;

// Gaps, as shares of a letter's size: within a letter, between the letters of any word, and the
// widest between letters, which may also be a space. An accent goes by the size of its letter.
static const float LETTER_GAP = 0.06f, TIGHT_GAP = 0.3f, WIDE_GAP = 0.6f, ACCENT_GAP = 0.25f;

// A j may be as near to the row below as to its own word, so the way between centres counts too.
static const float BY_CENTRES = 0.25f;

// The most that a word may cost, and the most that is joined across a gap that may be a space.
static const float WORD_COST = 30, PHRASE_COST = 10;

// What costs less may be a part of a letter, and is let in past the limit.
static const float PART_COST = 3;

// In letters' sizes: how thick a row's ink lies, and how long a row and a mark are.
static const float THINNEST = 0.3f, THICKEST = 1.4f, LEAST_ASPECT = 1.6f, LONGEST_MARK = 2.4f;

// Past the first few, a group's chains have this share of the largest one's size, on average.
enum { FEW_CHAINS = 6 };
static const float LEAST_MEAN_SIZE = 0.25f;

// Overlapping figures are a heap, and no letters, if they are this many and lie thicker than this
// many times their mean size.
enum { LEAST_IN_HEAP = 12 };
static const float HEAP_THICKNESS = 2;

// A group is shading, and no word, if this many of its chains, and this share, are loose dashes.
enum { LEAST_IN_SHADING = 9, LEAST_IN_SHADED_ROW = 18 };
static const float SHADING_SHARE = 0.6f, SMALLEST_DASH = 0.002f, MOST_BENT_DASH = 1.1f;

// A figure of more chains, if they are like the texture round it, is a patch of detail. They are
// left single.
enum { MOST_IN_BLENDING_MARK = 8 };

// Things whose shifts differ by more than this share, and this distance, are only passing each
// other.
static const float SAME_SHIFT_SHARE = 0.3f, SAME_SHIFT = 0.0003f;

enum { AXES = 8 };
static const point_t AXIS[AXES] = {
    { 1, 0 }, { 0.9239f, 0.3827f },  { 0.7071f, 0.7071f },  { 0.3827f, 0.9239f },
    { 0, 1 }, { -0.3827f, 0.9239f }, { -0.7071f, 0.7071f }, { -0.9239f, 0.3827f }
};

// What is known of a group, kept at its leader.
struct word_cluster {
    float low[AXES], high[AXES];  // how far it reaches along each axis
    double ink, x, y, xx, xy, yy; // the moments of its ink
    float letter_size, cost;      // the first is that of its largest chain
    float sizes;                  // the sum of its chains' sizes
    double inked_sizes;           // the sum of each chain's size times its ink
    uint32_t chain_count, dash_count;
    fate_t fate;
    uint32_t settled_for;
    point_t shift;
    bool loose_dash; // of the chain itself: it is nearly straight, and touches no other
    bool small;      // it may be a part of a word
};

struct word_link {
    float gap;
    float remoteness; // the least is joined first
    uint32_t a, b;
};

void words_free(words_t *words)
{
    free(words->groups);
    free(words->heaps);
    free(words->clusters);
    free(words->heap_clusters);
    free(words->links);
    free(words->tree);
    *words = (words_t){ 0 };
}

static void reach_to(word_cluster_t *cluster, point_t p)
{
    for (size_t k = 0; k < AXES; k++) {
        const float along = point_dot(p, AXIS[k]);
        cluster->low[k] = along < cluster->low[k] ? along : cluster->low[k];
        cluster->high[k] = along > cluster->high[k] ? along : cluster->high[k];
    }
}

static word_cluster_t cluster_of(const chains_t *chains, const chain_t *chain)
{
    word_cluster_t cluster = { .letter_size = chain->size,
                               .cost = chain->cost,
                               .sizes = chain->size,
                               .chain_count = 1,
                               .fate = chain->fate,
                               .settled_for = chain->settled_for,
                               .shift = chain->shift,
                               .small = chain->size <= LARGEST_LETTER };
    for (size_t k = 0; k < AXES; k++) {
        cluster.low[k] = INFINITY;
        cluster.high[k] = -INFINITY;
    }
    point_t from = chain_point(chains, chain, 0);
    reach_to(&cluster, from);
    for (uint32_t i = 1; i <= chain->count; i++) {
        const point_t to = chain_point(chains, chain, i), middle = point_lerp(from, to, 0.5f);
        const double ink = point_distance(from, to) + WELD_DISTANCE;
        reach_to(&cluster, to);
        cluster.ink += ink;
        cluster.x += ink * middle.x;
        cluster.y += ink * middle.y;
        cluster.xx += ink * middle.x * middle.x;
        cluster.xy += ink * middle.x * middle.y;
        cluster.yy += ink * middle.y * middle.y;
        from = to;
    }
    cluster.inked_sizes = cluster.ink * chain->size;
    return cluster;
}

static word_cluster_t merged(word_cluster_t a, const word_cluster_t *b)
{
    for (size_t k = 0; k < AXES; k++) {
        a.low[k] = b->low[k] < a.low[k] ? b->low[k] : a.low[k];
        a.high[k] = b->high[k] > a.high[k] ? b->high[k] : a.high[k];
    }
    a.ink += b->ink;
    a.x += b->x;
    a.y += b->y;
    a.xx += b->xx;
    a.xy += b->xy;
    a.yy += b->yy;
    a.letter_size = fmaxf(a.letter_size, b->letter_size);
    a.cost += b->cost;
    a.sizes += b->sizes;
    a.inked_sizes += b->inked_sizes;
    a.chain_count += b->chain_count;
    a.dash_count += b->dash_count;
    a.small &= b->small;
    if (a.fate == FATE_UNKNOWN) {
        a.fate = b->fate;
        a.shift = b->shift;
    }
    return a;
}

static point_t centre_of(const word_cluster_t *cluster)
{
    return (point_t){ (float)(cluster->x / cluster->ink), (float)(cluster->y / cluster->ink) };
}

// The sides of an evenly inked strip whose ink is spread as much.
typedef struct {
    float length, thickness;
} strip_t;

static strip_t strip_of(const word_cluster_t *c)
{
    const double x = c->x / c->ink, y = c->y / c->ink;
    const double xx = c->xx / c->ink - x * x, yy = c->yy / c->ink - y * y;
    const double xy = c->xy / c->ink - x * y;
    const double mean = (xx + yy) / 2, apart = sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
    return (strip_t){ (float)sqrt(12 * fabs(mean + apart)), (float)sqrt(12 * fabs(mean - apart)) };
}

// Between their hulls; negative if those overlap.
static float gap_between(const word_cluster_t *a, const word_cluster_t *b)
{
    float gap = -INFINITY;
    for (size_t k = 0; k < AXES; k++) {
        const float ahead = b->low[k] - a->high[k], behind = a->low[k] - b->high[k];
        gap = ahead > gap ? ahead : gap;
        gap = behind > gap ? behind : gap;
    }
    return gap;
}

static bool is_within(float gap, float share, const word_cluster_t *a, const word_cluster_t *b)
{
    const bool a_larger = a->letter_size > b->letter_size;
    const float larger = a_larger ? a->letter_size : b->letter_size;
    const float smaller = a_larger ? b->letter_size : a->letter_size;
    return gap <= share * smaller || gap <= clampf(share, 0, ACCENT_GAP) * larger;
}

// Joining what was drawn to what was dropped makes one of them blink, so it needs a good reason.
// What passes by a still word never joins it.
static bool would_blink(const word_cluster_t *a, const word_cluster_t *b, bool tight)
{
    const bool differ = a->fate != b->fate && a->fate != FATE_UNKNOWN && b->fate != FATE_UNKNOWN;
    const bool only_dashes = a->dash_count == a->chain_count || b->dash_count == b->chain_count;
    const float slack = SAME_SHIFT + SAME_SHIFT_SHARE * point_length(a->shift);
    if ((a->settled_for > 0) != (b->settled_for > 0)) {
        return true;
    }
    return differ && (!tight || only_dashes || a->settled_for != b->settled_for ||
                      point_distance(a->shift, b->shift) > slack);
}

static void unite(words_t *words, uint32_t leader, uint32_t other)
{
    words->clusters[leader] = merged(words->clusters[leader], &words->clusters[other]);
    words->groups[other] = leader;
}

static bool may_group(const chain_t *chain)
{
    return chain->role == ROLE_LINE && !chain->piece;
}

static bool is_dash(const chain_t *chain)
{
    return chain->size > SMALLEST_DASH && chain->length < MOST_BENT_DASH * chain->size;
}

// Makes figures of the chains that touch. The chains of a mesh are left single, and in no word.
static void join_touching(words_t *words, const chain_t *items, uint32_t count,
                          const texture_t *texture)
{
    for (size_t i = 0; i < texture->touch_count; i++) {
        const touch_t touch = texture->touches[i];
        const uint32_t a = set_leader(words->groups, touch.met);
        const uint32_t b = set_leader(words->groups, touch.ending);
        const bool allowed =
            (may_group(&items[a]) && may_group(&items[b])) ||
            (touch.cross && items[a].role == ROLE_STIPPLE && items[b].role == ROLE_STIPPLE);
        if (a != b && allowed && !would_blink(&words->clusters[a], &words->clusters[b], false)) {
            unite(words, a, b);
        }
    }
    for (uint32_t c = 0; c < count; c++) {
        words->groups[c] = set_leader(words->groups, c);
    }
    for (uint32_t c = 0; c < count; c++) {
        word_cluster_t *figure = &words->clusters[words->groups[c]];
        const uint32_t most = figure->small ? MOST_IN_LETTER : MOST_IN_LARGE_FIGURE;
        if (figure->chain_count > most || figure->cost > WORD_COST) {
            figure->small = words->clusters[c].small = false;
            words->groups[c] = c;
        }
        if (figure->chain_count == 1 && is_dash(&items[c])) {
            figure->loose_dash = true;
            figure->dash_count = 1;
        }
    }
}

static int by_remoteness(const void *left, const void *right)
{
    const word_link_t *a = left, *b = right;
    if (a->remoteness != b->remoteness) {
        return a->remoteness < b->remoteness ? -1 : 1;
    }
    return a->a != b->a ? (a->a > b->a) - (a->a < b->a) : (a->b > b->b) - (a->b < b->b);
}

// Lists the neighbouring small groups that are within a share of their size, nearest first.
static size_t find_links(words_t *words, const chain_t *items, uint32_t count, float share)
{
    const word_cluster_t *clusters = words->clusters;
    size_t leaders = 0, links = 0;
    for (uint32_t c = 0; c < count; c++) {
        if (words->groups[c] == c && clusters[c].small) {
            words->tree[leaders++] = (tree_point_t){ centre_of(&clusters[c]), c };
        }
    }
    nearest_index(words->tree, leaders);
    for (size_t i = 0; i < leaders; i++) {
        const uint32_t a = words->tree[i].owner;
        const nearest_t near = nearest_find(words->tree, leaders, words->tree[i].at);
        for (size_t k = 0; k < near.count; k++) {
            const uint32_t b = near.owners[k];
            const float gap = gap_between(&clusters[a], &clusters[b]);
            if (a != b && items[a].pen.priority == items[b].pen.priority &&
                is_within(gap, share, &clusters[a], &clusters[b])) {
                words->links[links++] =
                    (word_link_t){ gap, gap + BY_CENTRES * sqrtf(near.distances_squared[k]), a, b };
            }
        }
    }
    qsort(words->links, links, sizeof *words->links, by_remoteness);
    return links;
}

// The details of a busy drawing run into each other every way. They are left single.
static void rule_out_heaps(words_t *words, uint32_t count, size_t link_count)
{
    memcpy(words->heaps, words->groups, count * sizeof *words->heaps);
    memcpy(words->heap_clusters, words->clusters, count * sizeof *words->clusters);
    for (const word_link_t *link = words->links; link < words->links + link_count; link++) {
        const uint32_t a = set_leader(words->heaps, link->a), b = set_leader(words->heaps, link->b);
        if (a != b) {
            words->heap_clusters[a] = merged(words->heap_clusters[a], &words->heap_clusters[b]);
            words->heaps[b] = a;
        }
    }
    for (uint32_t c = 0; c < count; c++) {
        const word_cluster_t *heap = &words->heap_clusters[set_leader(words->heaps, c)];
        if (heap->small && heap->chain_count >= LEAST_IN_HEAP &&
            strip_of(heap).thickness > HEAP_THICKNESS * heap->inked_sizes / heap->ink) {
            words->clusters[c].small = false;
        }
    }
}

// Letters stand across their row.
static bool is_row(const word_cluster_t *group)
{
    const strip_t strip = strip_of(group);
    return strip.length > LEAST_ASPECT * fmaxf(strip.thickness, group->letter_size) &&
           strip.thickness > THINNEST * group->letter_size &&
           strip.thickness < THICKEST * group->letter_size;
}

static bool is_compact(const word_cluster_t *group)
{
    const strip_t strip = strip_of(group);
    return strip.length < LONGEST_MARK * group->letter_size &&
           strip.thickness < THICKEST * group->letter_size;
}

// One long line must not gather all the small marks that lie round it.
static bool is_even(const word_cluster_t *group)
{
    return group->chain_count <= FEW_CHAINS ||
           group->sizes > LEAST_MEAN_SIZE * group->letter_size * (float)group->chain_count;
}

// Among like texture, even a few dashes are only more of it.
static bool is_shading(const word_cluster_t *group, bool blends_in)
{
    const uint32_t least = is_row(group) ? LEAST_IN_SHADED_ROW : LEAST_IN_SHADING;
    return (blends_in || group->dash_count >= least) &&
           (float)group->dash_count >= SHADING_SHARE * (float)group->chain_count;
}

// The dashes of shading are stipple, and what they lay among stays together.
static void give_roles(words_t *words, chain_t *items, uint32_t count)
{
    uint32_t *new_leaders = words->heaps;
    surroundings_t surroundings = { 0 };
    for (uint32_t c = 0; c < count; c++) {
        words->groups[c] = set_leader(words->groups, c);
        new_leaders[c] = GRAPH_NONE;
        if (items[c].role != ROLE_LINE) {
            surroundings_add(&surroundings, &items[c]);
        }
    }
    for (uint32_t c = 0; c < count; c++) {
        const word_cluster_t *group = &words->clusters[words->groups[c]];
        if (!group->small) {
            continue;
        }
        const bool blends_in = surroundings_are_like(&surroundings, centre_of(group),
                                                     group->sizes / (float)group->chain_count);
        if (blends_in && !is_row(group) && group->chain_count > MOST_IN_BLENDING_MARK) {
            words->groups[c] = c;
            continue;
        }
        const bool shading = is_shading(group, blends_in);
        items[c].role = !shading && is_row(group) ? ROLE_WORD : ROLE_MARK;
        uint32_t *leader = &new_leaders[words->groups[c]];
        if (shading && words->clusters[c].loose_dash) {
            items[c].role = ROLE_STIPPLE;
            words->groups[c] = c;
        } else {
            *leader = *leader == GRAPH_NONE ? c : *leader;
            words->groups[c] = *leader;
        }
    }
}

static float most_cost(const word_cluster_t *a, const word_cluster_t *b, bool tight)
{
    if (!tight) {
        return PHRASE_COST;
    }
    return fminf(a->cost, b->cost) < PART_COST ? WORD_COST + PHRASE_COST : WORD_COST;
}

// Since the narrowest gaps are closed first, a limit is reached at a space or between two rows.
static void join_linked(words_t *words, size_t link_count)
{
    for (const word_link_t *link = words->links; link < words->links + link_count; link++) {
        const uint32_t a = set_leader(words->groups, link->a);
        const uint32_t b = set_leader(words->groups, link->b);
        if (a == b) {
            continue;
        }
        const word_cluster_t *first = &words->clusters[a], *second = &words->clusters[b];
        const word_cluster_t both = merged(*first, second);
        const bool tight = is_within(link->gap, TIGHT_GAP, first, second);
        if (both.small && both.cost <= most_cost(first, second, tight) && is_even(&both) &&
            (is_row(&both) || is_compact(&both)) && !would_blink(first, second, tight)) {
            unite(words, a, b);
        }
    }
}

bool words_find(words_t *words, chains_t *chains, uint32_t count, const texture_t *texture)
{
    if (!ARRAY_RESERVE(words->groups, words->group_capacity, count) ||
        !ARRAY_RESERVE(words->heaps, words->heap_capacity, count) ||
        !ARRAY_RESERVE(words->heap_clusters, words->heap_cluster_capacity, count) ||
        !ARRAY_RESERVE(words->clusters, words->cluster_capacity, count) ||
        !ARRAY_RESERVE(words->links, words->link_capacity, (size_t)count * NEAREST_COUNT) ||
        !ARRAY_RESERVE(words->tree, words->tree_capacity, count)) {
        return false;
    }
    chain_t *items = chains->items;
    sets_separate(words->groups, count);
    for (uint32_t c = 0; c < count; c++) {
        words->clusters[c] = may_group(&items[c])
                                 ? cluster_of(chains, &items[c])
                                 : (word_cluster_t){ .chain_count = 1, .fate = items[c].fate };
    }
    join_touching(words, items, count, texture);
    const size_t close_links = find_links(words, items, count, LETTER_GAP);
    rule_out_heaps(words, count, close_links);
    join_linked(words, close_links);
    // The second time round picks up the dots and accents that only a whole word reaches.
    for (int round = 0; round < 2; round++) {
        join_linked(words, find_links(words, items, count, WIDE_GAP));
    }
    give_roles(words, items, count);
    return true;
}
