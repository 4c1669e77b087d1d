// motion.h: finds where the segments of a moving picture were in the last one, although a list does
// not name them and may have them in any order.
#pragma once

#include "vector/display_list.h"
#include "vector/plan/nearest.h"

typedef struct {
    uint32_t before; // its place in the last list
    bool found;      // something like it was near
    bool sure;       // and that was the same line, not just a neighbour or a new shape
    bool clear;      // nothing else was nearly as like it
    point_t shift;   // how far it has moved
} match_t;

// A zeroed one has seen no picture.
typedef struct {
    bool thrifty; // the caller's: the motion is fitted to fewer segments
    display_list_t before;
    transform_t back; // takes the moving part of a picture to where it was; zero if not known
    bool same_list;   // the list is the last one with its points moved a little,
    bool in_order;    // or nearly all of it is
    uint32_t next;    // the place in the last list that follows the last match
    tree_point_t *tree;
    size_t tree_capacity;
} motion_t;

void motion_free(motion_t *motion);

// Works out how a placed list has moved since the one that was remembered. `moving` has a flag for
// each of its segments. This and the last return false if memory runs out.
bool motion_estimate(motion_t *motion, const display_list_t *list, const bool *moving);

// Then finds one of its segments. It is quickest if they are asked for in turn.
match_t motion_match(motion_t *motion, const display_list_t *list, size_t index);

bool motion_remember(motion_t *motion, const display_list_t *list);
