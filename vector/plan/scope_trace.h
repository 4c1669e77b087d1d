// scope_trace.h: the planner's back end for a sound card. It times a route, and then fits the
// samples so that the card's band-limited output stays on the lines and rings only along them.
#pragma once

#include "vector/plan/beam_fit.h"
#include "vector/plan/timeline.h"

typedef struct scope_moment scope_moment_t;

// A zeroed one may be freed.
typedef struct {
    timeline_t timeline;
    beam_fit_t fit;
    scope_moment_t *moments; // FIT_PHASES for each sample
    point_t at;              // where the last frame ended
    bool started;
} scope_tracer_t;

// Returns false if memory runs out.
bool scope_tracer_init(scope_tracer_t *tracer, const rig_t *rig);
void scope_tracer_free(scope_tracer_t *tracer);

// Fills `count` samples, in display-list coordinates, from a route that is not empty. They join the
// frame before, and also themselves unless the picture is new. Returns false if memory runs out.
bool scope_trace(scope_tracer_t *tracer, const rig_t *rig, const route_t *route, ballast_t ballast,
                 beam_sample_t *samples, size_t count);
