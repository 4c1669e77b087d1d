// chains.h: a picture as the lines that a viewer sees in it. A chain follows segments round corners
// and straight on through junctions, whatever their order and direction in the list.
#pragma once

#include "vector/plan/graph.h"

// What a chain is a part of. texture.h and words.h find this out.
typedef enum {
    ROLE_LINE,     // nothing: it stands for itself
    ROLE_HATCHING, // a family of lines side by side, straight or curved
    ROLE_STIPPLE,  // a crowd of small marks
    ROLE_MARK,     // a small figure
    ROLE_WORD,     // a row of small figures
} chain_role_t;

typedef struct {
    uint32_t first, count; // of its ends
    float length;
    float cost;     // roughly its beam time, as the length of straight line that takes as long
    point_t centre; // of its ink
    float size;     // twice the way from there to its furthest point
    pen_t pen;      // of its first segment
    bool closed;
    bool plain; // it is straight, or bends one way only
    bool piece; // it was cut from a tangle

    fate_t fate; // of most of its segments, or unknown unless they were all followed surely
    uint32_t settled_for; // as in its past
    point_t shift;        // of its first segment

    chain_role_t role;
    uint32_t family; // of hatching; the same number for all of its lines
    float exposure;  // the share of it that does not run between two lines like itself
} chain_t;

// A zeroed one is empty.
typedef struct {
    const display_list_t *list;
    chain_t *items;
    size_t count, capacity;
    uint32_t *ends; // chain after chain: the end, as in graph.h, by which each segment is entered
    size_t end_count, end_capacity;

    graph_t graph;
    uint32_t *links;
    size_t link_capacity;
} chains_t;

void chains_free(chains_t *chains);

// Chains the segments of a placed list whose priority is at most `highest`. A tangle, such as a
// spiral or a zig-zag fill, is cut into its turns or legs, and so is any line that costs more than
// `most_cost`. `pasts` may be NULL. The list must stay while the chains are used. Returns false if
// memory runs out.
bool chains_build(chains_t *chains, const display_list_t *list, const segment_past_t *pasts,
                  priority_t highest, float most_cost);

static inline point_t end_point(const display_list_t *list, uint32_t end)
{
    const segment_t *segment = &list->segments[end / 2];
    return end % 2 ? segment->to : segment->from;
}

// Point `index` of a chain, from 0 up to and including its count.
static inline point_t chain_point(const chains_t *chains, const chain_t *chain, uint32_t index)
{
    const uint32_t *ends = &chains->ends[chain->first];
    return end_point(chains->list, index < chain->count ? ends[index] : ends[index - 1] ^ 1);
}

// A place on a chain. The heading is a unit vector, or zero for a dot.
typedef struct {
    point_t at, heading;
} chain_place_t;

// Fills `places` with the middles of `count` equal stretches of a chain.
void chain_places(const chains_t *chains, const chain_t *chain, chain_place_t *places,
                  size_t count);
