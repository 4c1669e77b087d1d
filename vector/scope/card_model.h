// card_model.h: the voltage that one channel of a sound card makes of its samples.
// They pass through the DAC's filter, a first-order low-pass and the coupling capacitor.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "vector/scope/dac_filter.h"

typedef struct {
    float taps[CARD_MAX_TAPS][CARD_STEPS]; // oldest sample first
    size_t tap_count;                      // even
    size_t lag_samples;                    // of a slow signal, leaving out the low-pass
    double charge_share;                   // of the gap that the coupling capacitor closes a step
    float lowpass_keep, lowpass_slope;
} card_filter_t;

typedef struct {
    float history[2 * CARD_MAX_TAPS]; // a ring, stored twice so that it can be read in one run
    size_t oldest;
    double capacitor;
    float lowpass_in, lowpass_out;
} card_channel_t;

void card_filter_init(card_filter_t *filter, const scope_rig_t *scope, uint32_t rate_hz);

// Starts a channel whose DAC has been holding `level`, with its capacitor empty.
void card_channel_init(card_channel_t *channel, float level);

// Takes one sample and gives the next values. Unless `coupled`, the high-pass is left out.
void card_channel_run(card_channel_t *channel, const card_filter_t *filter, bool coupled,
                      float sample, float values[CARD_STEPS]);
