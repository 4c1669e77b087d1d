// order.h: the order in which strokes are drawn, kept steady from one picture to the next.
#pragma once

#include "vector/plan/nearest.h"
#include "vector/plan/order_entry.h"

typedef struct order_memory order_memory_t;

// A zeroed order is empty. The last entry leads back to the first.
typedef struct {
    order_entry_t *entries;
    size_t count, capacity;

    bool thrifty; // the caller's: an order that has hardly changed is improved a part at a time
    size_t turn;  // of those parts

    order_memory_t *memories; // what each entry of the last order looked like
    tree_point_t *tree;
    size_t memory_count, memory_capacity, tree_capacity;
} order_t;

void order_free(order_t *order);

// Makes the next order start afresh.
void order_forget(order_t *order);

// Orders the strokes that rank below `kept`. Those that look like strokes of the last order keep
// their order unless another is clearly cheaper. This and the next fail if memory runs out.
bool order_plan(order_t *order, const strokes_t *strokes, size_t kept, const route_costs_t *costs);

// Takes the same strokes in the order that they have.
bool order_as_listed(order_t *order, const strokes_t *strokes, size_t kept);
