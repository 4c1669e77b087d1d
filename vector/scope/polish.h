// polish.h: improves a traced frame by lowering the picture error itself, for which the tracer's
// fit has only a stand-in. A frame that is played again and again can be improved a little each
// time.
//
// Work is counted, and never timed. A unit of it takes about a nanosecond on a desktop processor.
#pragma once

#include "vector/scope/descent.h"
#include "vector/scope/overlap.h"
#include "vector/scope/timeline.h"

typedef struct {
    plane_t samples; // with EQUALISER_REACH more before them and after them
    size_t count;
    bool repeats;      // the frame follows itself, so its neighbours are its own samples
    point_t low, high; // what the card can be sent, in display-list coordinates
} polish_desc_t;

// A zeroed one may be freed.
typedef struct {
    descent_t descent; // its `best` is the frame as it stands
    bool finished;     // more steps would gain nothing that can be seen
    size_t steps;

    overlap_t overlap;
    fir_t treble; // passes what lies near half the rate
    bool repeats;
    point_t low, high;
    span_t frozen;
    double checked_error; // when progress was last looked at
    plane_t path[PATH_PHASES], slopes[PATH_PHASES];
    array_pool_t pool;
} polisher_t;

// For frames of up to `capacity` samples. Returns false if memory runs out.
bool polisher_init(polisher_t *polisher, size_t capacity);
void polisher_free(polisher_t *polisher);

// The most work that a step should take for a frame of this timeline.
size_t polish_step_work(const equaliser_t *equaliser, const timeline_t *timeline, size_t count);

// Takes a frame that was traced from the timeline. It is about half as much work as a step.
void polish_start(polisher_t *polisher, const timeline_t *timeline, const polish_desc_t *desc);

// Takes steps for as long as another should fit into `work`, and at least one unless the frame is
// finished. Each step measures the last trial and makes the next. Returns false if memory runs out.
bool polish_improve(polisher_t *polisher, const equaliser_t *equaliser, size_t work);
