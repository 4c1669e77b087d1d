// oscillator.h: the waves that effects and notes are made of. Cheap enough for an audio callback.
#pragma once

#include <stdint.h>

#include "output/sound.h"

// Set the wave, and for noise any seed; the rest starts at zero.
typedef struct {
    wave_t wave;
    uint32_t seed;
    double phase_rad;
    double low, band; // of the noise filter
} oscillator_t;

// The next sample, which is about 0.75 RMS. `cycles_per_sample` is above 0: the pitch, or for noise
// the filter's corner, over the rate. A pitch of half the rate or more is silent.
double oscillator_next(oscillator_t *oscillator, double cycles_per_sample);
