// router.h: turns a placed list into a route that fits a frame. It joins the segments into strokes
// and orders them; if they are too much for the rig it simplifies them and drops the least needed.
#pragma once

#include "vector/plan/growth.h"
#include "vector/plan/layers.h"
#include "vector/plan/order.h"
#include "vector/plan/plan_ops.h"
#include "vector/plan/thinning.h"

// A zeroed router is ready.
typedef struct {
    route_t route;
    demand_t demand;
    size_t whole_demand; // the fewest samples for the list with nothing taken away
    size_t dropped_segments, merged_segments;
    float simplified_by;

    crowding_t crowding;
    size_t need;          // the samples that the route is taken to need
    size_t bare_need;     // and those without which it must be cut down
    size_t thinning;      // how many steps of detail the picture has given up
    size_t roomy_frames;  // in a row, up to now, that have had room for more
    size_t patience;      // how many of those it takes for detail to come back
    size_t segment_count; // of the list with which this picture began
    growth_t growth;
    bool omits_tiers;        // those after the one that the layers are of
    uint64_t layers_present; // a bit for each number of a layer, modulo 64
    layers_t layers;
    display_list_t split;
    joiner_t joiner;
    strokes_t strokes;
    order_t order;
} router_t;

void router_free(router_t *router);

// Makes the route for the next picture, keeping the last one's order and omissions as far as it
// can. Only the first tier's vital strokes, or a single line or word, can make it overrun the rig's
// longest frame. Returns false if memory runs out.
bool router_route(router_t *router, const rig_t *rig, const display_list_t *placed);

// Notes a frame in which the picture stood still. Returns false if it should be routed again all
// the same, because detail that an earlier picture lost may now come back, or the picture
// has outgrown its choice of lines.
bool router_keep(router_t *router, const rig_t *rig);
