// stages.h: what a planner keeps from frame to frame. Only the planner and its tests look inside.
#pragma once

#include "vector/laser/galvo_trace.h"
#include "vector/plan/planner.h"
#include "vector/plan/refresh.h"
#include "vector/plan/router.h"
#include "vector/scope/card_trace.h"
#include "vector/scope/coupling.h"
#include "vector/scope/skew.h"

struct planner_stages {
    display_list_t list;   // a copy of the last one, to tell when the picture stands still
    display_list_t placed; // what can be seen of it
    bool routed;           // the router holds its route
    float z_level;         // of a scope: lowered for a lone spot, and 0 for an empty picture
    router_t router;
    refresh_t refresh;

    galvo_tracer_t galvo;
    card_tracer_t scope;
    skew_t skew;
    coupling_t coupling;

    beam_sample_t *traced; // the last frame, in display-list coordinates
    size_t traced_count;
    unsigned traced_alike; // how many frames in a row have had this route and this length
    beam_sample_t *samples;
};
