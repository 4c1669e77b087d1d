// reduce.h: cutting a huge picture down before it reaches the beam thread. The planner then fits
// what is left to the rig; this only bounds the time that it takes to do so.
#pragma once

#include "base/report.h"
#include "vector/display_list.h"
#include "vector/rig.h"

// Zeroed, it says that nothing was done.
typedef struct {
    size_t before, after; // segments
    size_t dropped;       // those that went with whole lines or words; the others were merged
    float moved_by;       // the furthest that any line moved
    float share_dropped;  // of the length of all the lines
    float share_thinned;  // of an SVG's shapes, left out before their segments could be counted
} reduction_t;

// Moving a line by no more than this loses nothing that a rig could show.
#define LOSSLESS_MOVE 1e-4f

// The most segments that a picture for this rig should have.
size_t reduce_budget(const rig_t *rig);

// The same for a stream or a script. It is higher, so that most of their frames pass untouched.
size_t reduce_moving_budget(const rig_t *rig);

// Straightens curves a little, then leaves out what ranking.h says would be missed least, until at
// most `budget` segments are left. A list within the budget stays as it is. Lines keep their order,
// though the segments of one may be brought together.
bool reduce_list(display_list_t *list, size_t budget, reduction_t *reduction, problem_t *problem);

// What is remembered from one frame of a moving picture to the next. A zeroed one is ready.
typedef struct {
    struct reducer_memory *memory;
} reducer_t;

void reducer_free(reducer_t *reducer);

// The same as reduce_list, but it leaves out the same lines as it did from the last frame.
bool reduce_frame(reducer_t *reducer, display_list_t *list, size_t budget, reduction_t *reduction,
                  problem_t *problem);

// Makes `sum` the reduction of its picture and another together.
void reduction_add(reduction_t *sum, const reduction_t *other);

// Whether anything was dropped or noticeably moved.
bool reduction_is_lossy(const reduction_t *reduction);

// Tells the user how much a lossy one lost.
void reduction_describe(const reduction_t *reduction, const char *name, problem_t *message);
