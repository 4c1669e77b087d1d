#include "output/audio/effects.h"

#include <assert.h>
#include <stdlib.h>

#include "output/audio/oscillator.h"
#include "vector/geometry.h"

enum { MAX_TONES = 3 };

static const double ATTACK_S = 0.002, RELEASE_S = 0.015, LOOP_JOIN_S = 0.02;

// One part of an effect. The pitch, or for noise the filter's corner, slides from one value to
// the other by equal intervals.
typedef struct {
    wave_t wave;
    double level;
    double from_hz, to_hz;
    double start_s;
    double decay_s; // the time constant of its fading; 0 for none
    double warble_hz, warble_octaves;
} tone_t;

typedef struct {
    double length_s;
    tone_t tones[MAX_TONES];
    bool held;
} effect_spec_t;

// An explosion is a crack, a roar that darkens, and a thump; bigger ones are lower and longer.
static const effect_spec_t SPECS[EFFECT_COUNT] = {
    [EFFECT_SHOT] = { 0.22, .tones = { { WAVE_SQUARE, 0.16, 1500, 260, .decay_s = 0.07 },
                                       { WAVE_SINE, 0.14, 750, 130, .decay_s = 0.06 },
                                       { WAVE_NOISE, 0.10, 6000, 2000, .decay_s = 0.008 } } },
    [EFFECT_ENEMY_SHOT] = { 0.2, .tones = { { WAVE_TRIANGLE, 0.24, 2100, 700, .decay_s = 0.07,
                                              .warble_hz = 45, .warble_octaves = 0.12 } } },
    [EFFECT_EXPLOSION_SMALL] = { 0.5, .tones = { { WAVE_NOISE, 0.10, 7000, 3000, .decay_s = 0.015 },
                                                 { WAVE_NOISE, 0.18, 2400, 400, .decay_s = 0.11 },
                                                 { WAVE_SINE, 0.18, 170, 50, .decay_s = 0.06 } } },
    [EFFECT_EXPLOSION_MEDIUM] = { 0.85,
                                  .tones = { { WAVE_NOISE, 0.10, 5000, 2000, .decay_s = 0.02 },
                                             { WAVE_NOISE, 0.21, 1200, 160, .decay_s = 0.19 },
                                             { WAVE_SINE, 0.24, 120, 30, .decay_s = 0.11 } } },
    [EFFECT_EXPLOSION_LARGE] = { 1.4, .tones = { { WAVE_NOISE, 0.10, 4000, 1000, .decay_s = 0.03 },
                                                 { WAVE_NOISE, 0.24, 650, 70, .decay_s = 0.32 },
                                                 { WAVE_SINE, 0.30, 85, 20, .decay_s = 0.2 } } },
    // The square's harmonics let a small loudspeaker suggest a note that it cannot play.
    [EFFECT_BEAT_LOW] = { 0.13, .tones = { { WAVE_SINE, 0.34, 66, 52, .decay_s = 0.08 },
                                           { WAVE_SQUARE, 0.14, 66, 52, .decay_s = 0.05 } } },
    [EFFECT_BEAT_HIGH] = { 0.13, .tones = { { WAVE_SINE, 0.34, 74, 58, .decay_s = 0.08 },
                                            { WAVE_SQUARE, 0.14, 74, 58, .decay_s = 0.05 } } },
    [EFFECT_HYPERSPACE] = { 0.5, .tones = { { WAVE_TRIANGLE, 0.24, 160, 2600, .decay_s = 0.3,
                                              .warble_hz = 28, .warble_octaves = 0.25 },
                                            { WAVE_NOISE, 0.05, 400, 6000, .decay_s = 0.25 } } },
    [EFFECT_EXTRA_LIFE] = { 0.9,
                            .tones = { { WAVE_TRIANGLE, 0.2, 1047, 1047, 0.0, .decay_s = 0.12 },
                                       { WAVE_TRIANGLE, 0.2, 1319, 1319, 0.1, .decay_s = 0.12 },
                                       { WAVE_TRIANGLE, 0.2, 1568, 1568, 0.2, .decay_s = 0.18 } } },
    [EFFECT_BLIP] = { 0.06, .tones = { { WAVE_TRIANGLE, 0.22, 880, 880, .decay_s = 0.03 } } },
    [EFFECT_THRUST] = { 2,
                        .tones = { { WAVE_NOISE, 0.10, 150, .to_hz = 150 },
                                   { WAVE_NOISE, 0.025, 800, .to_hz = 800 } },
                        .held = true },
    [EFFECT_SAUCER_LARGE] = { 1,
                              .tones = { { WAVE_TRIANGLE, 0.12, 440, 440, .warble_hz = 4,
                                           .warble_octaves = 0.4 } },
                              .held = true },
    [EFFECT_SAUCER_SMALL] = { 1,
                              .tones = { { WAVE_TRIANGLE, 0.10, 1000, 1000, .warble_hz = 8,
                                           .warble_octaves = 0.3 } },
                              .held = true },
};

const char *effect_name(effect_t effect)
{
    static const char *const NAMES[EFFECT_COUNT] = {
        [EFFECT_SHOT] = "shot",
        [EFFECT_ENEMY_SHOT] = "enemy_shot",
        [EFFECT_EXPLOSION_SMALL] = "explosion_small",
        [EFFECT_EXPLOSION_MEDIUM] = "explosion_medium",
        [EFFECT_EXPLOSION_LARGE] = "explosion_large",
        [EFFECT_BEAT_LOW] = "beat_low",
        [EFFECT_BEAT_HIGH] = "beat_high",
        [EFFECT_HYPERSPACE] = "hyperspace",
        [EFFECT_EXTRA_LIFE] = "extra_life",
        [EFFECT_BLIP] = "blip",
        [EFFECT_THRUST] = "thrust",
        [EFFECT_SAUCER_LARGE] = "saucer_large",
        [EFFECT_SAUCER_SMALL] = "saucer_small",
    };
    assert(effect < EFFECT_COUNT);
    return NAMES[effect];
}

static void add_tone(const effect_spec_t *spec, size_t index, double rate_hz, float *samples,
                     size_t count)
{
    const tone_t *tone = &spec->tones[index];
    oscillator_t oscillator = { tone->wave, .seed = (uint32_t)index + 1 };
    for (size_t i = (size_t)ceil(tone->start_s * rate_hz); i < count; i++) {
        const double time_s = (double)i / rate_hz, age_s = time_s - tone->start_s;
        const double pitch_hz = tone->from_hz *
                                pow(tone->to_hz / tone->from_hz, age_s / spec->length_s) *
                                exp2(tone->warble_octaves * sin(2 * PI * tone->warble_hz * age_s));
        double level = tone->level * (tone->decay_s > 0 ? exp(-age_s / tone->decay_s) : 1);
        if (!spec->held) {
            level *= fmin(1, age_s / ATTACK_S) * fmin(1, (spec->length_s - time_s) / RELEASE_S);
        }
        samples[i] += (float)(level * oscillator_next(&oscillator, pitch_hz / rate_hz));
    }
}

bool effect_render(effect_t effect, uint32_t rate_hz, clip_t *clip)
{
    const effect_spec_t *spec = &SPECS[effect];
    const size_t count = (size_t)(spec->length_s * rate_hz);
    const size_t join = spec->held ? (size_t)(LOOP_JOIN_S * rate_hz) : 0;
    float *samples = calloc(count + join, sizeof *samples);
    if (!samples) {
        return false;
    }
    for (size_t i = 0; i < MAX_TONES && spec->tones[i].level > 0; i++) {
        add_tone(spec, i, rate_hz, samples, count + join);
    }
    // What would have followed the end fades into the start.
    for (size_t i = 0; i < join; i++) {
        const float share = (float)i / (float)join;
        samples[i] = share * samples[i] + (1 - share) * samples[count + i];
    }
    *clip = (clip_t){ samples, count, spec->held };
    return true;
}
