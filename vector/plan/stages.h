// stages.h: what a planner keeps from frame to frame. Only the planner and its tests look inside.
#pragma once

#include "vector/plan/planner.h"
#include "vector/plan/refresh.h"
#include "vector/plan/router.h"

struct planner_stages {
    display_list_t list;    // a copy of the last one, to tell when the picture stands still
    display_list_t placed;  // what can be seen of it
    display_list_t allowed; // what may be drawn of that, if a part is kept out
    kept_out_t kept_out;
    bool routed; // the router holds its route
    router_t router;
    refresh_t refresh;

    const plan_ops_t *ops;
    void *state; // of the ops
    beam_sample_t *samples;
};
