// trigger.h: steadies a signal that comes in slices, with no regard to its own refreshes.
// A slice of 1/60 s holds five sixths of a figure that repeats at 50 Hz, and the gap would crawl
// round it. So each slice is lengthened into the past until it holds a whole number of figures.
#pragma once

#include "vector/model/rig_model.h"

// A zeroed one is ready.
typedef struct {
    beam_spot_t *history;
    size_t count, capacity;
} trigger_t;

void trigger_free(trigger_t *trigger);

// Replaces the path by a longer one if the signal repeats, with shorter steps so that it takes the
// same time. It stays valid until the next call. Returns false if memory runs out.
bool trigger_lengthen(trigger_t *trigger, size_t steps_per_sample, beam_path_t *path);
