// scope.h: an oscilloscope behind a sound card. scope.c holds its row in the table of kinds.
#pragma once

#include "vector/plan/plan_ops.h"
#include "vector/scope/card_frames.h"
#include "vector/scope/coupling.h"
#include "vector/scope/skew.h"

extern const plan_ops_t SCOPE_PLAN;
extern const model_ops_t SCOPE_MODEL;

// The state of SCOPE_PLAN. Only it and its tests look inside.
typedef struct {
    float z_level; // lowered for a lone spot, and 0 for an empty picture
    card_frames_t frames;
    skew_t skew;
    coupling_t coupling;

    beam_sample_t *traced; // the last frame, in display-list coordinates
} scope_planner_t;
