// fitting.h: orders a router's strokes, and finds the step of thinning at which they fit a frame.
// Those of these functions that can fail return false if memory runs out.
#pragma once

#include "vector/plan/router.h"

// In frames. Each time that a picture has to be cut down further, it waits twice as long.
enum { LEAST_PATIENCE = 45, MOST_PATIENCE = 8 * LEAST_PATIENCE };

// One picture's work.
typedef struct {
    router_t *router;
    const rig_t *rig;
    size_t budget; // samples
    const display_list_t *placed;
} routing_job_t;

// A stroke takes two samples at the very least, so more than this are never ordered.
static inline size_t fitting_most_strokes(const routing_job_t *job)
{
    return job->budget / 2;
}

size_t fitting_kept_ranks(const router_t *router);

// Makes the route. It changes the router's thinning only if the picture overruns, or has had room
// for more. `least` is the first step that could fit at all.
bool fitting_route(const routing_job_t *job, size_t least);

// Finds whether all the strokes fit with room to move, if they lose only detail that is too fine to
// see. It spoils the route.
bool fitting_try_whole(const routing_job_t *job, bool *fits);

// Gives the higher tiers of the finished route more of the frame, if it is short of time.
void fitting_share_time(const routing_job_t *job);

// Notes whether this frame has room for more.
void fitting_count_room(const routing_job_t *job);

// Whether the last route left clearly more time than one does that has just been fitted.
bool fitting_has_slack(const routing_job_t *job);

// Whether the route is whole and leaves time for more. It takes less once the router has `waited`.
bool fitting_has_room_for_tier(const routing_job_t *job, bool waited);
