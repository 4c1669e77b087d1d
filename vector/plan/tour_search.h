// tour_search.h: makes a closed tour of strokes cheaper, by 2-opt and Or-opt moves between
// neighbours and by moving the points at which loops are entered.
#pragma once

#include "vector/plan/visit.h"

// Makes only changes that save more than `least_gain`, and more still if they put much of the frame
// in another order. The first stroke stays first. The steps are bounded, whatever the strokes are.
// Returns false, with the tour as it was, if memory runs out.
bool tour_search(visit_t *visits, size_t count, const strokes_t *strokes,
                 const route_costs_t *costs, float least_gain);
