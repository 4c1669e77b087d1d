// plan_ops.h: what the planner leaves to each kind of rig: to price a route, and to trace it.
#pragma once

#include "vector/plan/route.h"
#include "vector/rig.h"

// How many samples a route wants for a sharp picture, and the fewest in which it is worth drawing.
typedef struct {
    size_t comfortable, least;
    size_t ample; // with which it looks about as good as it can
} demand_t;

// What a picture has lost to the places where a rig may put no light.
typedef struct {
    float share; // of its lines' length
    point_t at;  // one such place, on the device
} kept_out_t;

struct plan_ops {
    // May be NULL. If light must be kept out of a part of `placed`, it puts the rest in `allowed`,
    // which may overflow, fills in `kept_out` and returns true.
    bool (*keep_out)(const rig_t *rig, const display_list_t *placed, display_list_t *allowed,
                     kept_out_t *kept_out);
    // Cheap enough to call several times a frame.
    demand_t (*demand)(const rig_t *rig, const route_t *route);
    // NULL if jumps take no time, so that no order of strokes is better than the author's.
    route_costs_t (*route_costs)(const rig_t *rig);
    // To stay sharp, higher tiers may keep from lower ones this share of the time that they could
    // do without. It is 0 if haste blurs nothing.
    float most_claimed;

    // The rest get `state`, which is this many bytes and starts zeroed. All but `trace` may be
    // NULL. Those that return false have run out of memory.
    size_t state_size;
    bool (*init)(void *state, const rig_t *rig);
    void (*free)(void *state); // also after an `init` that failed
    // Takes the rig's settings, at the start and whenever they change. A new route follows.
    void (*adjust)(void *state, const rig_t *rig);
    // Sees each new route, with the list that it was made from, and may add to it.
    bool (*take_route)(void *state, const rig_t *rig, const display_list_t *placed, route_t *route);
    // Fills exactly `count` finished samples, which join the frame before.
    bool (*trace)(void *state, const rig_t *rig, const route_t *route, beam_sample_t *samples,
                  size_t count);
};
