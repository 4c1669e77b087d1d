// tour.h: the order in which strokes are drawn, kept steady from one picture to the next.
#pragma once

#include "vector/plan/nearest.h"
#include "vector/plan/visit.h"

typedef struct tour_memory tour_memory_t;

// A zeroed tour is empty. The last visit leads back to the first.
typedef struct {
    visit_t *visits;
    size_t count, capacity;

    tour_memory_t *memories; // what each visit of the last tour looked like
    landmark_t *landmarks;
    size_t memory_count, memory_capacity, landmark_capacity;
} tour_t;

void tour_free(tour_t *tour);

// Makes the next tour start afresh.
void tour_forget(tour_t *tour);

// Tours the strokes that rank below `kept`. Those that look like strokes of the last tour keep
// their order unless another is clearly cheaper. This and the next fail if memory runs out.
bool tour_plan(tour_t *tour, const strokes_t *strokes, size_t kept, const route_costs_t *costs);

// Takes the same strokes in the order that they have.
bool tour_as_listed(tour_t *tour, const strokes_t *strokes, size_t kept);
