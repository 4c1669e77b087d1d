// tier_time.h: shares a frame's time among the tiers of a route, on a rig that blurs what it draws
// in haste. The higher tiers get enough to stay sharp, and the lower ones are hurried.
#pragma once

#include "vector/plan/plan_ops.h"

enum { TIER_NUMBERS = UINT8_MAX + 1 };

typedef struct {
    float shares[TIER_NUMBERS]; // of the route's demand, for each tier up to the last
    uint8_t last;
    float ample, comfortable, least, budget; // samples
} tier_time_t;

// The route has no tier after `last`, and may have nothing left of that one.
void tier_time_measure(tier_time_t *time, const route_t *route, uint8_t last, demand_t demand,
                       size_t budget);

// The samples that the route is taken to need, if the tiers before the last get the share `claim`
// of the extra time that they ask for. If those fit by themselves, they do so with an empty last.
// `most_claimed` is as in plan_ops_t.
size_t tier_time_need(const tier_time_t *time, float most_claimed, float claim);

// Sets each move's `slowing`, unless the frame is comfortable for all. It changes smoothly with the
// sizes of the tiers and ignores their brightness, so a layer can move or fade.
void tier_time_share(const tier_time_t *time, route_t *route);
