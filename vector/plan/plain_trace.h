// plain_trace.h: traces a route as a plain program would, to show what the planner gains.
#pragma once

#include "vector/beam.h"
#include "vector/plan/route.h"

// Fills `count` samples, in display-list coordinates, at one speed along the lit moves of a route
// that is not empty. Each jump happens between two samples.
void plain_trace(const route_t *route, beam_sample_t *samples, size_t count);
