// demand.h: what each kind of rig asks of a route.
#pragma once

#include "vector/plan/route.h"
#include "vector/rig.h"

// How many samples a route wants for a sharp picture, and the fewest in which it is worth drawing.
typedef struct {
    size_t comfortable, least;
} demand_t;

demand_t route_demand(const rig_t *rig, const route_t *route);

route_costs_t route_costs(const rig_t *rig);
