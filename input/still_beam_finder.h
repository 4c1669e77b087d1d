// still_beam_finder.h: finds, for a warning, whether all of a piece's light stays in one place, on
// any rig. hot_spot_finder.h finds a place that has only a share of it, and what blanks a laser's
// still beam as it is sent is vector/laser/still_beam_guard.h. A zeroed one has seen no light.
#pragma once

#include "vector/geometry.h"

// Light that keeps this close to one point is a spot: 0.5% of the screen's width.
#define SPOT_RADIUS 0.01f

static inline bool in_same_spot(point_t a, point_t b)
{
    const point_t offset = point_sub(a, b);
    return point_dot(offset, offset) <= SPOT_RADIUS * SPOT_RADIUS;
}

typedef struct {
    point_t at;
    double from_s, lit_s;
} lit_spot_t;

typedef struct {
    double lit_s;
    lit_spot_t stay; // since the light last moved

    // The place that may have most of the light, by Boyer and Moore's majority vote.
    lit_spot_t leader;
    double lead_s;

    bool stayed_long;
    double long_stay_from_s;
} still_beam_finder_t;

// Each takes light that lasts for `duration_s`: at one point, or drawing a figure.
void still_beam_finder_add_spot(still_beam_finder_t *finder, point_t at, double time_s,
                                double duration_s);
void still_beam_finder_add_figure(still_beam_finder_t *finder, double duration_s);

// Whether one spot was lit for a second on end or, if that was the `whole` piece, had 90% of all
// the light. If so, it gives the time at which that began.
bool still_beam_found(const still_beam_finder_t *finder, bool whole, double *from_s);
