// measurement.h: measures a rig's response from one photograph of the measuring pattern.
// It finds the rings, undoes the perspective, reads the code, fits the rig's model to the lines,
// and then judges whether the result can be believed.
#pragma once

#include "vector/display_list.h"
#include "vector/measure/photo_inspection.h"
#include "vector/measure/response_fit.h"

// A zeroed one may be freed.
typedef struct {
    photo_inspection_t inspection;
    size_t rings_seen;
    float repeat_s; // of the pattern

    // Only if the verdict is good.
    response_t response;
    limits_seen_t seen_x, seen_y;

    // Only if four rings were found.
    float width_px;      // of the pattern
    display_list_t path; // the lit part of the fitted path, in the photograph's pixels
} measurement_t;

// The rig is the one that drew the pattern, or any of the same kind, rate and channels. It has
// mirrors or a card's filters. Returns false if memory runs out.
bool measure_photo(measurement_t *measurement, const photo_t *photo, const rig_t *rig);
void measurement_free(measurement_t *measurement);
