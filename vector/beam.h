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

// What a DAC can put out. A coordinate that is not a number becomes 0.
static inline point_t within_full_scale(point_t p)
{
    return (point_t){ isnan(p.x) ? 0 : clampf(p.x, -1, 1), isnan(p.y) ? 0 : clampf(p.y, -1, 1) };
}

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
