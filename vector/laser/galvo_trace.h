// galvo_trace.h: the planner's back end for mirrors. It turns a route into finished device samples:
// fitted to the wall, timed, fed forward, with colours delayed and shaped for the diodes.
#pragma once

#include "vector/laser/schedule.h"
#include "vector/plan/plan_ops.h"

// Where the last frame left the mirrors, and scratch memory. A zeroed one is at rest in the centre.
typedef struct {
    servo_t servo;
    servo_model_t model;
    size_t warm_samples; // sent so far, counted until the guard's dark start is over
    size_t turn;         // counts the frames that could draw only a part of their route
    galvo_route_t route;
    schedule_t schedule;
    galvo_fit_t fit;
} galvo_tracer_t;

void galvo_tracer_free(galvo_tracer_t *tracer);

// As plan_ops_t has them.
route_costs_t galvo_route_costs(const rig_t *rig);
demand_t galvo_demand(const rig_t *rig, const route_t *route);

// Fills exactly `count` samples, however few; the last is dark. A route that gets far fewer than
// its least is drawn in parts, one a frame. False if memory runs out.
bool galvo_trace(galvo_tracer_t *tracer, const rig_t *rig, const route_t *route,
                 beam_sample_t *samples, size_t count);
