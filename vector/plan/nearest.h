// nearest.h: finds the points that are nearest to a place, with a k-d tree.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "vector/geometry.h"

enum { NEAREST_COUNT = 7 };

typedef struct {
    point_t at;
    uint32_t owner;
} tree_point_t;

// Nearest first.
typedef struct {
    uint32_t owners[NEAREST_COUNT];
    float distances_squared[NEAREST_COUNT];
    size_t count;
} nearest_t;

// Arranges the array itself as the tree.
void nearest_index(tree_point_t *tree, size_t count);

// Finds only those that are less than `reach` away, which is quicker.
nearest_t nearest_within(const tree_point_t *tree, size_t count, point_t p, float reach);

static inline nearest_t nearest_find(const tree_point_t *tree, size_t count, point_t p)
{
    return nearest_within(tree, count, p, INFINITY);
}
