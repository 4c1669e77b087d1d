// planner.h: turns display lists into beam samples, one refresh at a time.
// The same lists give the same samples: work is bounded by steps, never by the clock.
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
