// delays.h: sends a frame's X, Y and colour at their own times, to the fraction of a sample.
#pragma once

#include "vector/rig.h"

// How many samples the latest of the three runs behind the earliest.
size_t delays_span(const rig_t *rig);

// Delays each in place. The frame must end with delays_span samples that are dark and at rest,
// as the frame before it did at `rest`, so that nothing is carried from one to the next.
void delays_apply(const rig_t *rig, point_t rest, beam_sample_t *samples, size_t count);
