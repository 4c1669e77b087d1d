// hot_spots.h: noticing a small place that gets enough of a scope's beam to burn the tube, though
// the beam may shake, creep, or visit other places too. A zeroed one has seen nothing.
#pragma once

#include "input/stillness.h"

// It follows this many places, which is sure to include any that has over an eighth of the light.
enum { HOT_SPOT_PLACES = 8 };

typedef struct {
    point_t at;
    // In the present slice of time: its light, and the sum of that light's offsets from `at`.
    double heat_s;
    point_t pull;
    double claim_s; // to be followed further; the weakest gives way to a new place
    // Of the slices on end in which it has been hot.
    point_t first_at;
    double from_s, hot_s;
} hot_place_t;

typedef struct {
    hot_place_t places[HOT_SPOT_PLACES];
    double slice_from_s, slice_s;
    double longest_s, longest_from_s; // that any place has been hot
} hot_spots_t;

// `heat_s` is the time for which a beam at full brightness would give as much light.
void hot_spots_add(hot_spots_t *spots, point_t at, double heat_s);

// Takes the time in which the light that was just added fell.
void hot_spots_pass(hot_spots_t *spots, double duration_s);

// Whether a place had 30% of a full beam for a second on end or, if that was the `whole` piece, for
// 90% of it. If so, it gives the time at which that began.
bool hot_spots_found(const hot_spots_t *spots, bool whole, double *from_s);
