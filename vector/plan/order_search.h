// order_search.h: makes the order of strokes cheaper, by 2-opt and Or-opt changes between
// neighbours and by moving the points at which loops are entered.
#pragma once

#include "vector/plan/order_entry.h"

typedef struct {
    float least_gain;
    size_t parts, turn; // it starts from one stroke in every `parts`, and `turn` picks which
} search_desc_t;

// Makes only changes that save more than `least_gain`, and more still if they put much of the frame
// in another order. The first stroke stays first. The steps are bounded, whatever the strokes are.
// Returns false, with the order as it was, if memory runs out.
bool order_search(order_entry_t *entries, size_t count, const strokes_t *strokes,
                  const route_costs_t *costs, search_desc_t desc);
