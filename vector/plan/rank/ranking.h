// ranking.h: ranks the parts of a picture by how much each would be missed for the beam time that
// it costs. Whatever must shed lines, the planner or a loader, keeps the first ranks and drops the
// last. A part is a whole line, ring or word, and its segments share one rank.
#pragma once

#include "vector/plan/rank/spacing.h"
#include "vector/plan/rank/words.h"

typedef struct ranked_part ranked_part_t;
typedef struct ranked_bid ranked_bid_t;

typedef struct {
    uint32_t *of_segments;            // 0 is the last to be dropped
    size_t capacity;                  // of that
    size_t count;                     // of ranks
    size_t vital_count, normal_count; // the ranks begin with these, and scenery follows
} ranks_t;

// A zeroed one is ready.
typedef struct {
    ranks_t ranks;
    chains_t chains; // of the segments that were ranked

    texture_t texture;
    words_t words;
    ranked_part_t *parts;
    ranked_bid_t *bids;
    dash_t *dashes;
    size_t part_capacity, bid_capacity, dash_capacity;
} ranking_t;

typedef struct {
    // The segments of each priority from this one up are one part. It may be PRIORITY_VITAL + 1.
    int whole_from;
    // At most this many parts can be kept, so the order of the rest hardly matters.
    size_t most_kept;
    // A line that costs more than this, as in chain_t, is cut into pieces.
    float most_cost;
    // May be NULL. What was drawn last time ranks higher, so that the choice stays as it is.
    const segment_past_t *pasts;
} ranking_desc_t;

void ranking_free(ranking_t *ranking);

// Ranks a placed list, by priority first. Returns false if memory runs out.
bool ranking_make(ranking_t *ranking, const display_list_t *placed, ranking_desc_t desc);
