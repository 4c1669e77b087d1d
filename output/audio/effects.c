#include "output/audio/effects.h"

#include <stdlib.h>

#include "vector/geometry.h"

enum { MAX_LAYERS = 3, MAX_HARMONIC = 15 };

static const double ATTACK_S = 0.002, RELEASE_S = 0.015, LOOP_JOIN_S = 0.02;
static const double NOISE_DAMPING = 1.2;

typedef enum { WAVE_SINE, WAVE_TRIANGLE, WAVE_SQUARE, WAVE_NOISE } wave_t;

// One voice of an effect. The pitch, or for noise the filter's corner, slides from one value to
// the other by equal intervals.
typedef struct {
    wave_t wave;
    double level;
    double from_hz, to_hz;
    double start_s;
    double decay_s; // the time constant of its fading; 0 for none
    double warble_hz, warble_octaves;
} layer_t;

typedef struct {
    double length_s;
    layer_t layers[MAX_LAYERS];
    bool held;
} recipe_t;

// An explosion is a crack, a roar that darkens, and a thump; bigger ones are lower and longer.
static const recipe_t RECIPES[EFFECT_COUNT] = {
    [EFFECT_SHOT] = { 0.22, .layers = { { WAVE_SQUARE, 0.16, 1500, 260, .decay_s = 0.07 },
                                        { WAVE_SINE, 0.14, 750, 130, .decay_s = 0.06 },
                                        { WAVE_NOISE, 0.10, 6000, 2000, .decay_s = 0.008 } } },
    [EFFECT_ENEMY_SHOT] = { 0.2, .layers = { { WAVE_TRIANGLE, 0.24, 2100, 700, .decay_s = 0.07,
                                               .warble_hz = 45, .warble_octaves = 0.12 } } },
    [EFFECT_EXPLOSION_SMALL] = { 0.5,
                                 .layers = { { WAVE_NOISE, 0.10, 7000, 3000, .decay_s = 0.015 },
                                             { WAVE_NOISE, 0.18, 2400, 400, .decay_s = 0.11 },
                                             { WAVE_SINE, 0.18, 170, 50, .decay_s = 0.06 } } },
    [EFFECT_EXPLOSION_MEDIUM] = { 0.85,
                                  .layers = { { WAVE_NOISE, 0.10, 5000, 2000, .decay_s = 0.02 },
                                              { WAVE_NOISE, 0.21, 1200, 160, .decay_s = 0.19 },
                                              { WAVE_SINE, 0.24, 120, 30, .decay_s = 0.11 } } },
    [EFFECT_EXPLOSION_LARGE] = { 1.4, .layers = { { WAVE_NOISE, 0.10, 4000, 1000, .decay_s = 0.03 },
                                                  { WAVE_NOISE, 0.24, 650, 70, .decay_s = 0.32 },
                                                  { WAVE_SINE, 0.30, 85, 20, .decay_s = 0.2 } } },
    // The square's harmonics let a small loudspeaker suggest a note that it cannot play.
    [EFFECT_BEAT_LOW] = { 0.13, .layers = { { WAVE_SINE, 0.34, 66, 52, .decay_s = 0.08 },
                                            { WAVE_SQUARE, 0.14, 66, 52, .decay_s = 0.05 } } },
    [EFFECT_BEAT_HIGH] = { 0.13, .layers = { { WAVE_SINE, 0.34, 74, 58, .decay_s = 0.08 },
                                             { WAVE_SQUARE, 0.14, 74, 58, .decay_s = 0.05 } } },
    [EFFECT_HYPERSPACE] = { 0.5, .layers = { { WAVE_TRIANGLE, 0.24, 160, 2600, .decay_s = 0.3,
                                               .warble_hz = 28, .warble_octaves = 0.25 },
                                             { WAVE_NOISE, 0.05, 400, 6000, .decay_s = 0.25 } } },
    [EFFECT_EXTRA_LIFE] = { 0.9,
                            .layers = { { WAVE_TRIANGLE, 0.2, 1047, 1047, 0.0, .decay_s = 0.12 },
                                        { WAVE_TRIANGLE, 0.2, 1319, 1319, 0.1, .decay_s = 0.12 },
                                        { WAVE_TRIANGLE, 0.2, 1568, 1568, 0.2,
                                          .decay_s = 0.18 } } },
    [EFFECT_BLIP] = { 0.06, .layers = { { WAVE_TRIANGLE, 0.22, 880, 880, .decay_s = 0.03 } } },
    [EFFECT_THRUST] = { 2,
                        .layers = { { WAVE_NOISE, 0.10, 150, .to_hz = 150 },
                                    { WAVE_NOISE, 0.025, 800, .to_hz = 800 } },
                        .held = true },
    [EFFECT_SAUCER_LARGE] = { 1,
                              .layers = { { WAVE_TRIANGLE, 0.12, 440, 440, .warble_hz = 4,
                                            .warble_octaves = 0.4 } },
                              .held = true },
    [EFFECT_SAUCER_SMALL] = { 1,
                              .layers = { { WAVE_TRIANGLE, 0.10, 1000, 1000, .warble_hz = 8,
                                            .warble_octaves = 0.3 } },
                              .held = true },
};

typedef struct {
    double phase_rad;
    uint32_t seed;
    double low, band; // of the noise filter
} oscillator_t;

// Summed from harmonics below half the rate, so that a slide does not alias.
static double next_tone(oscillator_t *oscillator, wave_t wave, double cycles_per_sample)
{
    oscillator->phase_rad += 2 * PI * cycles_per_sample;
    const int last = wave == WAVE_SINE ? 1 : MAX_HARMONIC;
    double sum = 0;
    for (int k = 1; k <= last && k * cycles_per_sample < 0.5; k += 2) {
        const double weight = wave == WAVE_TRIANGLE ? (k % 4 == 1 ? 1.0 : -1.0) / (k * k) : 1.0 / k;
        sum += weight * sin(k * oscillator->phase_rad);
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

static void add_layer(const recipe_t *recipe, size_t index, double rate_hz, float *samples,
                      size_t count)
{
    const layer_t *layer = &recipe->layers[index];
    oscillator_t oscillator = { .seed = (uint32_t)index + 1 };
    for (size_t i = (size_t)ceil(layer->start_s * rate_hz); i < count; i++) {
        const double time_s = (double)i / rate_hz, age_s = time_s - layer->start_s;
        const double pitch_hz =
            layer->from_hz * pow(layer->to_hz / layer->from_hz, age_s / recipe->length_s) *
            exp2(layer->warble_octaves * sin(2 * PI * layer->warble_hz * age_s));
        double level = layer->level * (layer->decay_s > 0 ? exp(-age_s / layer->decay_s) : 1);
        if (!recipe->held) {
            level *= fmin(1, age_s / ATTACK_S) * fmin(1, (recipe->length_s - time_s) / RELEASE_S);
        }
        samples[i] +=
            (float)(level * (layer->wave == WAVE_NOISE
                                 ? next_noise(&oscillator, pitch_hz / rate_hz)
                                 : next_tone(&oscillator, layer->wave, pitch_hz / rate_hz)));
    }
}

bool effect_render(effect_t effect, uint32_t rate_hz, clip_t *clip)
{
    const recipe_t *recipe = &RECIPES[effect];
    const size_t count = (size_t)(recipe->length_s * rate_hz);
    const size_t join = recipe->held ? (size_t)(LOOP_JOIN_S * rate_hz) : 0;
    float *samples = calloc(count + join, sizeof *samples);
    if (!samples) {
        return false;
    }
    for (size_t i = 0; i < MAX_LAYERS && recipe->layers[i].level > 0; i++) {
        add_layer(recipe, i, rate_hz, samples, count + join);
    }
    // What would have followed the end fades into the start.
    for (size_t i = 0; i < join; i++) {
        const float share = (float)i / (float)join;
        samples[i] = share * samples[i] + (1 - share) * samples[count + i];
    }
    *clip = (clip_t){ samples, count, recipe->held };
    return true;
}
