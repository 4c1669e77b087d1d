// skew.h: the last filter on a card's channels. It delays them against each other, by any fraction
// of a sample, and sends them through the equaliser.
#pragma once

#include "vector/rig.h"
#include "vector/scope/fir.h"

enum { SKEW_CHANNELS = 3 }; // X, Y and Z

// A zeroed one may be freed.
typedef struct {
    fir_t filters[SKEW_CHANNELS]; // none looks ahead
    float *lines[SKEW_CHANNELS];  // `kept` values from the frames before, and then this one
    float *filtered;
    size_t kept;
    bool started;
} skew_t;

// Returns false if memory runs out.
bool skew_init(skew_t *skew, const rig_t *rig);
void skew_free(skew_t *skew);

// `inverse` is the equaliser's.
void skew_adjust(skew_t *skew, const rig_t *rig, const fir_t *inverse);

// Rewrites a frame in device coordinates. A rig that needs nothing gets its samples untouched;
// on any other, all channels come some samples later.
void skew_apply(skew_t *skew, beam_sample_t *samples, size_t count);
