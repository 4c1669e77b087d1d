// reduce.h: cutting a huge picture down before it reaches the beam thread. The planner then fits
// what is left to the rig; this only bounds the time that it takes to do so.
#pragma once

#include "vector/display_list.h"
#include "vector/report.h"
#include "vector/rig.h"

typedef struct {
    size_t before, after; // segments
    float moved_by;       // the furthest that any line moved
    float share_dropped;  // of the length of all the lines
} reduction_t;

// The most segments that a picture for this rig should have.
size_t reduce_budget(const rig_t *rig);

// Straightens curves a little, then leaves out the smallest strokes, until at most `budget`
// segments are left. A list within the budget stays as it is. Keeps the drawing order.
bool reduce_list(display_list_t *list, size_t budget, reduction_t *reduction, problem_t *problem);

// Tells the user by how much.
void reduction_describe(const reduction_t *reduction, const char *name, problem_t *message);
