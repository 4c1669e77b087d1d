// beam.h: what the hardware is told to do, and what it then does.
#pragma once

#include <stddef.h>

#include "vector/colour.h"
#include "vector/geometry.h"

// One step of the signal at the rig's rate, in the device's own coordinates: -1..1 is its full
// scale. Black is blanked. A scope's samples are grey, and full white if it cannot blank.
typedef struct {
    point_t at;
    colour_t colour;
} beam_sample_t;

static inline bool beam_has_light(const beam_sample_t *samples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (colour_is_lit(samples[i].colour)) {
            return true;
        }
    }
    return false;
}

// A place that the real beam passes, in display-list coordinates, and its power there.
typedef struct {
    point_t at;
    colour_t colour;
} beam_spot_t;
