#include "output/audio/oscillator.h"

#include "vector/geometry.h"

enum { ODD_HARMONICS = 8 };

static const double WEIGHTS[][ODD_HARMONICS] = {
    [WAVE_SINE] = { 1 },
    [WAVE_TRIANGLE] = { 1, -1.0 / 9, 1.0 / 25, -1.0 / 49, 1.0 / 81, -1.0 / 121, 1.0 / 169,
                        -1.0 / 225 },
    [WAVE_SQUARE] = { 1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15 },
};

// A harmonic that slides to half the rate fades over this share of the rate, or it would click.
static const double FADE_SHARE = 1.0 / 32;
static const double NOISE_DAMPING = 1.2;

// Summed from harmonics below half the rate, so that a slide does not alias. Each follows from the
// two before it, as sin((k + 2)x) = 2 cos(2x) sin(kx) - sin((k - 2)x), so one sine serves for all.
static double next_wave(oscillator_t *oscillator, double cycles_per_sample)
{
    oscillator->phase_rad += 2 * PI * cycles_per_sample;
    if (oscillator->phase_rad > PI) {
        oscillator->phase_rad -= 2 * PI;
    }
    const double *weights = WEIGHTS[oscillator->wave];
    double harmonic = sin(oscillator->phase_rad);
    double previous = -harmonic;
    const double twice_cosine = 2 - 4 * harmonic * harmonic;
    double sum = 0;
    for (int i = 0; i < ODD_HARMONICS && weights[i] != 0; i++) {
        const double room = (0.5 - (2 * i + 1) * cycles_per_sample) / FADE_SHARE;
        if (room <= 0) {
            break;
        }
        sum += weights[i] * harmonic * (room < 1 ? room : 1);
        const double next = twice_cosine * harmonic - previous;
        previous = harmonic;
        harmonic = next;
    }
    return sum;
}

// White noise through a two-pole low-pass, about equally loud wherever the corner is.
static double next_noise(oscillator_t *oscillator, double cycles_per_sample)
{
    oscillator->seed = oscillator->seed * 1664525 + 1013904223;
    const double white = oscillator->seed / (UINT32_MAX / 2.0) - 1;
    const double tuning = fmin(2 * PI * cycles_per_sample, 0.9);
    oscillator->low += tuning * oscillator->band;
    oscillator->band += tuning * (white - oscillator->low - NOISE_DAMPING * oscillator->band);
    return oscillator->low * 2 / sqrt(tuning);
}

double oscillator_next(oscillator_t *oscillator, double cycles_per_sample)
{
    if (oscillator->wave == WAVE_NOISE) {
        return next_noise(oscillator, cycles_per_sample);
    }
    return next_wave(oscillator, cycles_per_sample);
}
