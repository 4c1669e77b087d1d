// planner.h: turns display lists into beam samples, one refresh at a time.
// The same lists give the same samples: work is bounded by steps, never by the clock.
//
// The words, here and in the manual:
//   segment  a straight line of a display list, or a dot if it has no length
//   stroke   segments joined end to end, which the beam draws in one go
//   jump     the way from one stroke to the next: dark, or as quick as the rig allows
//   route    a picture's strokes in the order in which they are drawn, with the jumps between them
//   move     one straight piece of a route: a line, a dot or a jump
//   ink      the light that a move is due, measured as a length of line
//   sample   one position and colour that is sent to the rig
//   frame    the samples of one refresh
//   path     where the real beam goes when it is sent those samples, as a model has it
//
// The stages: place the segments on the screen and outside any keep-out zones, join them into
// strokes, order the strokes, thin them if they do not fit, trace the route into samples, and
// correct those for the hardware.
#pragma once

#include "vector/display_list.h"
#include "vector/rig.h"

// One refresh. The samples belong to the planner, and the caller may change them until its next
// call. There are between 1 and rig_max_frame_samples() of them.
typedef struct {
    beam_sample_t *samples;
    size_t count;
    size_t dropped_segments; // left out altogether
    size_t merged_segments;  // saved by simplifying curves
    float simplified_by;     // the furthest that simplifying moved a line
    float load;              // beam time that the whole list needs, over the time of this refresh

    // What keep-out zones have cut from the list: the samples that would have lit it, as a share of
    // those that are lit or else of all, and one place on the device.
    size_t kept_out_samples;
    point_t kept_out_at;
} plan_t;

typedef struct planner_stages planner_stages_t;

typedef struct {
    rig_t rig;
    planner_stages_t *stages;
} planner_t;

// Returns false if memory runs out. A zeroed planner may be freed.
bool planner_init(planner_t *planner, const rig_t *rig);
void planner_free(planner_t *planner);

// Takes new settings between two frames. Kind, rate and refresh range must stay as they are.
void planner_adjust(planner_t *planner, const rig_t *rig);

// Plans the next refresh, which joins the last without a glitch. Any list will do: segments may be
// off the screen, black or not finite. Returns false if memory runs out.
bool planner_plan(planner_t *planner, const display_list_t *list, plan_t *plan);
