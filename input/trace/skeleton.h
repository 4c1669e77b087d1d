// skeleton.h: thins the pens' lines to one pixel, and finds the branches of what is left.
#pragma once

#include "input/trace/pens.h"

typedef struct {
    int cell;
    size_t parent; // the node that it has been merged with, or itself
    int degree;
    point_t sum; // of the places of the nodes that were merged
    int members;
    float radius_px;
    size_t branches[2]; // if its degree is 2
} node_t;

typedef struct {
    size_t nodes[2];
    size_t first, count; // among the cells, with those of both nodes
    bool is_gone;        // pruned, merged into a junction, or used
} branch_t;

// It starts zeroed, and keeps its memory from one picture to the next. A ring has one node, and so
// has a dot.
typedef struct {
    node_t *nodes;
    size_t node_count, node_capacity;
    branch_t *branches;
    size_t branch_count, branch_capacity;
    cells_t cells;
} skeleton_t;

void skeleton_free(skeleton_t *skeleton);

// Spurs are left out, and junctions that are one crossing are merged. It uses up the pens' cells.
// Returns false if memory runs out.
bool skeleton_find(skeleton_t *skeleton, pens_t *pens, regions_t *regions);

// The node that stands for all those that were merged with this one.
node_t *skeleton_root(const skeleton_t *skeleton, size_t node);
