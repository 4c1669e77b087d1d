// dac_filter.h: how a DAC's own filter answers one sample.
#pragma once

#include <stddef.h>

#include "vector/rig_scope.h"

enum {
    CARD_STEPS = 8,     // values given for each sample
    CARD_MAX_TAPS = 256 // enough for a filter_edge of 0.01
};

typedef struct {
    float steps[CARD_MAX_TAPS * CARD_STEPS]; // from the moment that the sample is sent; not scaled
    size_t sample_count;                     // after which they are all zero
    size_t lag_samples;                      // by which a slow signal is late
} dac_response_t;

// Counted from lag_samples, the response changes smoothly with each of the filter's numbers. The
// lag itself changes by whole samples.
void dac_filter_respond(const scope_rig_t *scope, dac_response_t *response);
