// hot_spot_finder.h: finds, for a warning, a small place that gets enough of the beam to burn a
// tube, though the beam may shake, creep, or go elsewhere too. A zeroed one has seen nothing.
#pragma once

#include "input/still_beam_finder.h"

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
} hot_spot_finder_t;

// `heat_s` is the time for which a beam at full brightness would give as much light.
void hot_spot_finder_add(hot_spot_finder_t *finder, point_t at, double heat_s);

// Takes the time in which the light that was just added fell.
void hot_spot_finder_pass(hot_spot_finder_t *finder, double duration_s);

// Whether a place had 30% of a full beam for a second on end or, if that was the `whole` piece, for
// 90% of it. If so, it gives the time at which that began.
bool hot_spot_found(const hot_spot_finder_t *finder, bool whole, double *from_s);
