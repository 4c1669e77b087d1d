// zone_cut.h: takes what lies in a keep-out zone out of a picture before it is routed, so that it
// costs no time. This is for the picture's sake alone: it is the guard that keeps the zones dark.
#pragma once

#include "vector/plan/plan_ops.h"

// How far beyond keep_out_margin lines are cut, in device units. The guard gives a moving beam a
// wider berth, so a beam on the margin itself could only crawl.
#define ZONE_CUT_BERTH 0.015f

// As plan_ops_t has it.
bool zone_cut(const rig_t *rig, const display_list_t *placed, display_list_t *allowed,
              kept_out_t *kept_out);
