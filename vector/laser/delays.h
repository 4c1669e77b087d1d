// delays.h: how late a projector's light is, and sending X, Y and colour at their own times.
#pragma once

#include "vector/rig.h"

// In whole samples. The earliest is 0.
typedef struct {
    size_t x, y, colour;
} delays_t;

// For each axis, how long after the mirror has got a sample's command that sample's light starts,
// by the diodes' lag and the rig's three delays. It is negative if the light is early.
point_t delays_light_late_s(const rig_t *rig);

// Sends each axis so many samples after the colour, or before it if that is negative.
delays_t delays_make(int x_samples, int y_samples);

// How many samples the latest of the three runs behind the earliest.
size_t delays_span(delays_t delays);

// Delays each in place. The frame must end with delays_span samples that are dark and at rest,
// as the frame before it did at `rest`, so that nothing is carried from one to the next.
void delays_apply(delays_t delays, point_t rest, beam_sample_t *samples, size_t count);
