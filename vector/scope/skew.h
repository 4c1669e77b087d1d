// skew.h: delays a card's channels against each other, by any fraction of a sample, and undoes
// its low-pass.
#pragma once

#include "vector/rig.h"

// A zeroed one may be freed.
typedef struct {
    beam_sample_t *line; // the end of the last frame, and then this one
    size_t kept;
    bool started;
} skew_t;

// Returns false if memory runs out.
bool skew_init(skew_t *skew, const rig_t *rig);
void skew_free(skew_t *skew);

// Rewrites a frame in device coordinates. A rig that needs nothing gets its samples untouched;
// on any other, all channels come a few samples later.
void skew_apply(skew_t *skew, const rig_t *rig, beam_sample_t *samples, size_t count);
