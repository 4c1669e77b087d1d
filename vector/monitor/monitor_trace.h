// monitor_trace.h: traces a route for an ideal tube.
#pragma once

#include "vector/beam.h"
#include "vector/plan/route.h"

// Fills `count` samples, in display-list coordinates. Every point gets a sample, if there are
// enough. A line gets the same light whatever else is drawn, unless the picture is very full.
void monitor_trace(const route_t *route, beam_sample_t *samples, size_t count);
