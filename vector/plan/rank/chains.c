#include "vector/plan/rank/chains.h"

#include <stdlib.h>

#include "vector/plan/place.h"

// No line is followed through a hub with more ends than this.
enum { MAX_JUNCTION = 8 };

// In cosines of the turn at a junction: the least that goes on, and what else counts besides.
static const float GOES_ON = 0.3f, OTHER_COLOUR = -0.5f, DRAWN_IN_ONE_GO = 0.2f, OTHER_FATE = -2;

// Beam times, as lengths of line. Scopes and scanners agree on these to within a factor of two.
static const float JUMP_COST = 0.3f, COST_A_RADIAN = 0.06f;

// Turns are measured between points this far apart, since finer ones would be simplified away. A
// small chain still has this many.
static const float FINEST_DETAIL = 0.012f, LEAST_STEPS = 16;

// A tangle is this many times as long as it is wide.
static const float OPEN_TANGLE = 6, CLOSED_TANGLE = 16, SHORTEST_TANGLE = 1.5f;

// A leg of a tangle ends at its furthest point, once the line has come back by this share.
static const float COMING_BACK = 0.25f, SHORTEST_LEG = 0.12f, LONGEST_LEG = 3;

// A spiral goes round its centre this often, and nearly always the same way.
static const float SPIRAL_TURNS = 2.5f, SPIRAL_ONE_WAY = 0.8f;

typedef struct {
    chains_t *chains;
    const segment_past_t *pasts;
    float most_cost;
    uint32_t *partners; // for each end, the one by which its line goes on, or GRAPH_NONE
} chainer_t;

// Stands for the partner of an end whose segment is in a chain already, or is to be in none.
#define TAKEN (GRAPH_NONE - 1)

void chains_free(chains_t *chains)
{
    free(chains->items);
    free(chains->ends);
    free(chains->links);
    graph_free(&chains->graph);
    *chains = (chains_t){ 0 };
}

static bool fates_differ(const chainer_t *chainer, uint32_t a, uint32_t b)
{
    const segment_past_t *pasts = chainer->pasts;
    return pasts && pasts[a / 2].sure && pasts[b / 2].sure &&
           pasts[a / 2].fate != pasts[b / 2].fate;
}

static float continuity(const chainer_t *chainer, uint32_t a, uint32_t b)
{
    const display_list_t *list = chainer->chains->list;
    const point_t at = end_point(list, a);
    float score = point_dot(point_direction(end_point(list, a ^ 1), at),
                            point_direction(at, end_point(list, b ^ 1)));
    if (colours_differ(list->segments[a / 2].pen.colour, list->segments[b / 2].pen.colour)) {
        score += OTHER_COLOUR;
    }
    if (a % 2 == 1 ? b == a + 1 : a == b + 1) {
        score += DRAWN_IN_ONE_GO;
    }
    // The angles in a turning mesh change, but its lines must not.
    if (fates_differ(chainer, a, b)) {
        score += OTHER_FATE;
    }
    return score;
}

static void pair(const chainer_t *chainer, uint32_t a, uint32_t b)
{
    chainer->partners[a] = b;
    chainer->partners[b] = a;
}

static void pair_at_junction(const chainer_t *chainer, uint32_t *ends, size_t count)
{
    while (count >= 2) {
        size_t first = 0, second = 0;
        float best = GOES_ON;
        for (size_t j = 1; j < count; j++) {
            for (size_t i = 0; i < j; i++) {
                const float score = continuity(chainer, ends[i], ends[j]);
                if (score > best) {
                    best = score;
                    first = i;
                    second = j;
                }
            }
        }
        if (second == 0) {
            return;
        }
        pair(chainer, ends[first], ends[second]);
        ends[second] = ends[count - 1];
        ends[first] = ends[count - 2];
        count -= 2;
    }
}

static void pair_ends(const chainer_t *chainer, priority_t highest)
{
    const graph_t *graph = &chainer->chains->graph;
    const uint32_t end_count = 2 * (uint32_t)graph->edge_count;
    uint32_t *siblings = chainer->partners + end_count, *first_ends = siblings + end_count;
    for (size_t v = 0; v < graph->vertex_count; v++) {
        first_ends[v] = GRAPH_NONE;
    }
    for (uint32_t end = 0; end < end_count; end++) {
        const uint32_t vertex = graph_vertex(graph, end);
        const bool wanted = chainer->chains->list->segments[end / 2].pen.priority <= highest;
        chainer->partners[end] = wanted ? GRAPH_NONE : TAKEN;
        if (wanted) {
            siblings[end] = first_ends[vertex];
            first_ends[vertex] = end;
        }
    }
    for (size_t v = 0; v < graph->vertex_count; v++) {
        uint32_t ends[MAX_JUNCTION], end = first_ends[v];
        size_t count = 0;
        for (; end != GRAPH_NONE && count < MAX_JUNCTION; end = siblings[end]) {
            ends[count++] = end;
        }
        if (count == 2) {
            pair(chainer, ends[0], ends[1]);
        } else if (end == GRAPH_NONE) {
            pair_at_junction(chainer, ends, count);
        }
    }
}

static float angle_between(point_t a, point_t b)
{
    return atan2f(point_cross(a, b), point_dot(a, b));
}

static void measure_extent(const chains_t *chains, chain_t *chain)
{
    const point_t start = chain_point(chains, chain, 0);
    point_t from = start, moment = { 0 };
    for (uint32_t i = 1; i <= chain->count; i++) {
        const point_t to = chain_point(chains, chain, i);
        const float length = point_distance(from, to);
        chain->length += length;
        moment =
            point_add(moment, point_scale(point_sub(point_lerp(from, to, 0.5f), start), length));
        from = to;
    }
    const float per_length = chain->length > 0 ? 1 / chain->length : 0;
    chain->centre = point_add(start, point_scale(moment, per_length));
    for (uint32_t i = 0; i <= chain->count; i++) {
        const float across = 2 * point_distance(chain_point(chains, chain, i), chain->centre);
        chain->size = across > chain->size ? across : chain->size;
    }
    chain->closed = chain->count > 2 && point_distance(start, from) < 2 * WELD_DISTANCE;
}

static void measure_turns(const chains_t *chains, chain_t *chain)
{
    const float finest = clampf(chain->length / LEAST_STEPS, 0, FINEST_DETAIL);
    point_t from = chain_point(chains, chain, 0), last_step = { 0 };
    float turning = 0, winding = 0;
    for (uint32_t i = 1; i <= chain->count; i++) {
        const point_t to = chain_point(chains, chain, i), step = point_sub(to, from);
        if (point_dot(step, step) > finest * finest) {
            const float turn =
                point_dot(last_step, last_step) > 0 ? angle_between(last_step, step) : 0;
            turning += fabsf(turn);
            winding += turn;
            from = to;
            last_step = step;
        }
    }
    chain->cost = JUMP_COST + chain->length + COST_A_RADIAN * turning;
    chain->plain = turning - fabsf(winding) < PI_F / 4;
}

static void recall_fate(const chainer_t *chainer, chain_t *chain)
{
    const uint32_t *ends = &chainer->chains->ends[chain->first];
    uint32_t drawn = 0;
    for (uint32_t i = 0; i < chain->count; i++) {
        const segment_past_t *past = &chainer->pasts[ends[i] / 2];
        if (!past->sure) {
            return;
        }
        drawn += past->fate == FATE_DRAWN;
    }
    chain->fate = 2 * drawn >= chain->count ? FATE_DRAWN : FATE_DROPPED;
    chain->settled_for = chainer->pasts[ends[0] / 2].settled_for;
    chain->shift = chainer->pasts[ends[0] / 2].shift;
}

static chain_t make_chain(const chainer_t *chainer, uint32_t first, uint32_t count)
{
    const chains_t *chains = chainer->chains;
    chain_t chain = { first, count, .pen = chains->list->segments[chains->ends[first] / 2].pen };
    measure_extent(chains, &chain);
    measure_turns(chains, &chain);
    if (chainer->pasts) {
        recall_fate(chainer, &chain);
    }
    return chain;
}

static bool is_tangle(const chain_t *chain, float most_cost)
{
    const float ratio = chain->closed ? CLOSED_TANGLE : OPEN_TANGLE;
    return chain->cost > most_cost ||
           (chain->length > ratio * chain->size && chain->length > SHORTEST_TANGLE);
}

// The angle that segment `index` takes up, as seen from the chain's centre.
static float sweep_of(const chains_t *chains, const chain_t *chain, uint32_t index)
{
    return angle_between(point_sub(chain_point(chains, chain, index), chain->centre),
                         point_sub(chain_point(chains, chain, index + 1), chain->centre));
}

static bool is_spiral(const chains_t *chains, const chain_t *chain)
{
    float net = 0, all = 0;
    for (uint32_t i = 0; i < chain->count; i++) {
        const float sweep = sweep_of(chains, chain, i);
        net += sweep;
        all += fabsf(sweep);
    }
    return fabsf(net) > SPIRAL_TURNS * 2 * PI_F && fabsf(net) > SPIRAL_ONE_WAY * all;
}

// This and the next return the point at which the piece that begins at point `start` ends.
static uint32_t end_of_turn(const chains_t *chains, const chain_t *chain, uint32_t start)
{
    float swept = 0;
    for (uint32_t i = start; i < chain->count; i++) {
        const float sweep = sweep_of(chains, chain, i);
        if (fabsf(swept + sweep / 2) >= 2 * PI_F) {
            return i;
        }
        swept += sweep;
    }
    return chain->count;
}

static uint32_t end_of_leg(const chains_t *chains, const chain_t *chain, uint32_t start)
{
    const point_t origin = chain_point(chains, chain, start);
    uint32_t furthest = start + 1;
    float reach = 0, length = 0;
    for (uint32_t i = start + 1; i <= chain->count; i++) {
        const point_t at = chain_point(chains, chain, i);
        const float distance = point_distance(origin, at);
        const bool too_short = length < SHORTEST_LEG;
        if (length > LONGEST_LEG) {
            return i - 1;
        }
        if (too_short || distance > reach) {
            reach = distance;
            furthest = i;
        } else if (distance < (1 - COMING_BACK) * reach) {
            return furthest;
        }
        length += point_distance(chain_point(chains, chain, i - 1), at);
    }
    return chain->count;
}

static void reverse(uint32_t *ends, uint32_t count)
{
    for (uint32_t i = 0; 2 * i < count; i++) {
        const uint32_t early = ends[i], late = ends[count - 1 - i];
        ends[i] = late ^ 1;
        ends[count - 1 - i] = early ^ 1;
    }
}

// A spiral is cut from the outside in, so that its outermost turn is a whole one.
static void add_pieces(const chainer_t *chainer, const chain_t *tangle)
{
    chains_t *chains = chainer->chains;
    const bool spiral = is_spiral(chains, tangle);
    const float start_out = point_distance(chain_point(chains, tangle, 0), tangle->centre);
    if (spiral &&
        start_out < point_distance(chain_point(chains, tangle, tangle->count), tangle->centre)) {
        reverse(&chains->ends[tangle->first], tangle->count);
    }
    for (uint32_t start = 0, end; start < tangle->count; start = end) {
        end = spiral ? end_of_turn(chains, tangle, start) : end_of_leg(chains, tangle, start);
        chain_t piece = make_chain(chainer, tangle->first + start, end - start);
        piece.piece = true;
        chains->items[chains->count++] = piece;
    }
}

static void add_line(const chainer_t *chainer, uint32_t first, uint32_t end, bool piece)
{
    chain_t chain = make_chain(chainer, first, end - first);
    chain.piece = piece;
    if (is_tangle(&chain, chainer->most_cost)) {
        add_pieces(chainer, &chain);
    } else {
        chainer->chains->items[chainer->chains->count++] = chain;
    }
}

// The edge of the screen cuts a moving tangle in ever new places, so a line that it has cut is
// divided again where it was before.
static void add_as_before(const chainer_t *chainer, uint32_t first, uint32_t end)
{
    const chains_t *chains = chainer->chains;
    const bool clipped = place_reaches_edge(&chains->list->segments[chains->ends[first] / 2]) ||
                         place_reaches_edge(&chains->list->segments[chains->ends[end - 1] / 2]);
    uint32_t start = first;
    for (uint32_t i = first + 1; clipped && i < end; i++) {
        if (fates_differ(chainer, chains->ends[i - 1], chains->ends[i])) {
            add_line(chainer, start, i, true);
            start = i;
        }
    }
    add_line(chainer, start, end, start > first);
}

// The chain runs the same way as `segment`, and a loop begins with it.
static void add_chain_through(const chainer_t *chainer, uint32_t segment)
{
    chains_t *chains = chainer->chains;
    uint32_t *partners = chainer->partners, end = 2 * segment;
    while (partners[end] != GRAPH_NONE) {
        end = partners[end] ^ 1;
        if (end / 2 == segment) {
            break;
        }
    }
    const uint32_t first = (uint32_t)chains->end_count;
    while (end != GRAPH_NONE && partners[end] != TAKEN) {
        const uint32_t next = partners[end ^ 1];
        chains->ends[chains->end_count++] = end;
        partners[end] = partners[end ^ 1] = TAKEN;
        end = next;
    }
    add_as_before(chainer, first, (uint32_t)chains->end_count);
}

bool chains_build(chains_t *chains, const display_list_t *list, const segment_past_t *pasts,
                  priority_t highest, float most_cost)
{
    chains->list = list;
    chains->count = chains->end_count = 0;
    if (list->count == 0) {
        return true;
    }
    if (!graph_build(&chains->graph, list, (weld_rules_t){ .pasts = pasts }) ||
        !ARRAY_RESERVE(chains->items, chains->capacity, list->count) ||
        !ARRAY_RESERVE(chains->ends, chains->end_capacity, list->count) ||
        !ARRAY_RESERVE(chains->links, chains->link_capacity,
                       4 * list->count + chains->graph.vertex_count)) {
        return false;
    }
    const chainer_t chainer = { chains, pasts, most_cost, chains->links };
    pair_ends(&chainer, highest);
    for (uint32_t segment = 0; segment < list->count; segment++) {
        if (chainer.partners[2 * (size_t)segment] != TAKEN) {
            add_chain_through(&chainer, segment);
        }
    }
    return true;
}

void chain_places(const chains_t *chains, const chain_t *chain, chain_place_t *places, size_t count)
{
    point_t from = chain_point(chains, chain, 0), to = chain_point(chains, chain, 1);
    float passed = 0, length = point_distance(from, to);
    uint32_t reached = 1;
    for (size_t i = 0; i < count; i++) {
        const float along = chain->length * ((float)i + 0.5f) / (float)count;
        while (passed + length < along && reached < chain->count) {
            passed += length;
            reached++;
            from = to;
            to = chain_point(chains, chain, reached);
            length = point_distance(from, to);
        }
        const float share = clampf((along - passed) / length, 0, 1);
        places[i] = (chain_place_t){ point_lerp(from, to, share), point_direction(from, to) };
    }
}
