// plan_ops.h: what the planner leaves to each kind of rig: to price a route, and to trace it.
#pragma once

#include "vector/plan/route.h"
#include "vector/rig.h"

// How many samples a route wants for a sharp picture, and the fewest in which it is worth drawing.
typedef struct {
    size_t comfortable, least;
} demand_t;

struct plan_ops {
    // Cheap enough to call several times a frame.
    demand_t (*demand)(const rig_t *rig, const route_t *route);
    // NULL if jumps take no time, so that no order of strokes is better than the author's.
    route_costs_t (*route_costs)(const rig_t *rig);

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
