// follower.h: keeps a morph's pieces on a picture that changes. Each stays with its segment. Where
// segments come or go, only the pieces nearby are shared out anew, so the pairing never flickers.
#pragma once

#include "vector/morph/pieces.h"
#include "vector/plan/nearest.h"

typedef struct follower_heir follower_heir_t;
typedef struct follower_segment follower_segment_t;
typedef struct follower_tile follower_tile_t;

// Only memory to work in. A zeroed one is ready.
typedef struct {
    follower_heir_t *heirs;
    follower_segment_t *segments[SIDES];
    follower_tile_t *tiles;
    uint32_t *next_pieces;
    tree_point_t *tree;
    span_row_t rows[SIDES];
    size_t heir_capacity, segment_capacities[SIDES], tile_capacity, next_capacity, tree_capacity;
} follower_t;

void follower_free(follower_t *follower);

// Moves the pieces from `before` to the picture that has taken its place on one side. Neither is
// empty. If most of that picture is new, it leaves no pieces, so that they are paired afresh.
// Returns false if memory runs out.
bool follower_follow(follower_t *follower, pieces_t *pieces, const display_list_t pictures[SIDES],
                     side_t side, const display_list_t *before);
