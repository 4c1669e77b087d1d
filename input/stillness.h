// stillness.h: noticing a piece whose light stays in one place. A zeroed one has seen no light.
#pragma once

#include "vector/geometry.h"

// Light that keeps this close to one point is a spot: 0.5% of the screen's width.
#define SPOT_RADIUS 0.01f

typedef struct {
    point_t at;
    double from_s, lit_s;
} spot_t;

typedef struct {
    double lit_s;
    spot_t stay; // since the light last moved

    // The place that may have most of the light, by Boyer and Moore's majority vote.
    spot_t favourite;
    double lead_s;

    bool stayed_long;
    double long_stay_from_s;
} stillness_t;

// Each takes light that lasts for `duration_s`: at one point, or drawing a figure.
void stillness_add_spot(stillness_t *stillness, point_t at, double time_s, double duration_s);
void stillness_add_figure(stillness_t *stillness, double duration_s);

// Whether one spot was lit for a second on end or, if that was the `whole` piece, had 90% of all
// the light. If so, it gives the time at which that began.
bool stillness_found(const stillness_t *stillness, bool whole, double *from_s);
