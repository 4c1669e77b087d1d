#include "tests/support/real_rig.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/real_parts.h"
#include "tests/support/test.h"

// clang-format off
const real_rig_t REAL_RIGS[] = {
    //                   Hz    damping speed accel   coil input  delay shaft  share
    { "good", "laser", true,
      .projector = { { 2560, 0.74, 4300, 3.9e7,  6,   36000, 2,    13000, 0.04 },
                     { 2380, 0.70, 4050, 3.5e7,  7,   36000, 3,    11500, 0.05 }, 9,  4 } },
    { "underdamped", "laser", true,
      .projector = { { 2620, 0.56, 4400, 4.1e7,  9,   28000, 3,    12000, 0.08 },
                     { 2330, 0.61, 4100, 3.6e7,  11,  26000, 3,    10500, 0.08 }, 22, 6 } },
    { "slow", "laser", true,
      .projector = { { 2050, 0.78, 2500, 2.3e7,  13,  18000, 5,    9500,  0.05 },
                     { 1800, 0.71, 2250, 1.8e7,  15,  17000, 6,    8500,  0.06 }, 34, 9 } },
    { "half-speed", "laser", true,
      .projector = { { 1320, 0.69, 2100, 1.0e7,  18,  14000, 6,    7000,  0.05 },
                     { 1220, 0.77, 1950, 0.88e7, 21,  14000, 6,    6400,  0.05 }, 40, 12 } },
    { "good-20k", "laser-20k", true,
      .projector = { { 1740, 0.66, 2800, 1.7e7,  12,  21000, 4,    8800,  0.06 },
                     { 1540, 0.75, 2550, 1.45e7, 14,  21000, 4,    7900,  0.06 }, 18, 8 } },

    { "linear-sharp",  "scope", .card = { 0.5,  72, .lowpass_hz = 140000 } },
    { "linear-slow",   "scope", .card = { 0.47, 12, .lowpass_hz = 75000 } },
    { "minimum-sharp", "scope", .card = { 0.49, 64, true, .lowpass_hz = 120000 } },
    { "minimum-slow",  "scope", .card = { 0.46, 14, true, .lowpass_hz = 80000 } },
    { "apodising",     "scope", .card = { 0.43, 52, .lowpass_hz = 110000 } },
    { "no-filter",     "scope", .card = { .lowpass_hz = 65000 } },
    { "ac-coupled", "scope-ac", .card = { 0.5,  48, .lowpass_hz = 95000, .highpass_hz = 3.4 } },
    { "late-z",      "scope-z", .card = { 0.49, 56, .lowpass_hz = 100000, .y_delay_us = 6,
                                          .has_z = true, .z_delay_us = 31 } },
    { 0 },
};
// clang-format on

const real_rig_t *real_rig_named(const char *name)
{
    const real_rig_t *real = REAL_RIGS;
    while (real->name && strcmp(real->name, name) != 0) {
        real++;
    }
    assert_non_null(real->name);
    return real;
}

typedef enum { PART_X, PART_Y, PART_RED, PART_GREEN, PART_BLUE } part_t;

// One signal as a DAC would hold it, with a value for each step.
static loop_t held(const beam_sample_t *samples, size_t count, uint32_t rate_hz, part_t part)
{
    loop_t loop = loop_make(count * REAL_STEPS_PER_SAMPLE, 1.0 / rate_hz / REAL_STEPS_PER_SAMPLE);
    for (size_t i = 0; i < count; i++) {
        const point_t at = within_full_scale(samples[i].at);
        const colour_t colour = colour_clamp(samples[i].colour);
        const float parts[] = { at.x, at.y, colour.r, colour.g, colour.b };
        for (size_t step = 0; step < REAL_STEPS_PER_SAMPLE; step++) {
            loop.values[i * REAL_STEPS_PER_SAMPLE + step] = parts[part];
        }
    }
    return loop;
}

static void run_projector(const real_projector_t *projector, loop_t *parts)
{
    real_mirror_run(&projector->x, &parts[PART_X]);
    real_mirror_run(&projector->y, &parts[PART_Y]);
    for (part_t part = PART_RED; part <= PART_BLUE; part++) {
        loop_delay(&parts[part], projector->diode_delay_us * 1e-6);
        loop_smooth(&parts[part], projector->diode_rise_us * 1e-6);
    }
}

static void run_card(const real_card_t *card, loop_t *parts)
{
    loop_t *z = &parts[PART_RED];
    real_card_run(card, true, &parts[PART_X]);
    real_card_run(card, true, &parts[PART_Y]);
    loop_delay(&parts[PART_Y], card->y_delay_us * 1e-6);
    if (card->has_z) {
        real_card_run(card, false, z);
        loop_delay(z, card->z_delay_us * 1e-6);
    }
    for (size_t i = 0; i < z->count; i++) {
        z->values[i] = card->has_z ? z->values[i] : 1;
        parts[PART_GREEN].values[i] = z->values[i];
        parts[PART_BLUE].values[i] = z->values[i];
    }
}

// A filter's tail never quite ends, but light does.
static float power_of(double level)
{
    return level > 1e-4 ? (float)fmin(level, 1) : 0;
}

beam_path_t real_rig_run(const real_rig_t *real, const beam_sample_t *samples, size_t count,
                         uint32_t rate_hz)
{
    assert_true(count > 0);
    loop_t parts[PART_BLUE + 1];
    for (part_t part = PART_X; part <= PART_BLUE; part++) {
        parts[part] = held(samples, count, rate_hz, part);
    }
    if (real->is_projector) {
        run_projector(&real->projector, parts);
    } else {
        run_card(&real->card, parts);
    }

    const size_t steps = parts[PART_X].count;
    beam_spot_t *spots = calloc(steps + 1, sizeof *spots);
    assert_non_null(spots);
    for (size_t i = 0; i < steps; i++) {
        spots[i + 1].at.x = (float)parts[PART_X].values[i];
        spots[i + 1].at.y = (float)parts[PART_Y].values[i];
        spots[i + 1].colour.r = power_of(parts[PART_RED].values[i]);
        spots[i + 1].colour.g = power_of(parts[PART_GREEN].values[i]);
        spots[i + 1].colour.b = power_of(parts[PART_BLUE].values[i]);
    }
    spots[0] = spots[steps];
    const beam_path_t path = { spots, steps + 1, (float)parts[PART_X].step_s };
    for (part_t part = PART_X; part <= PART_BLUE; part++) {
        free(parts[part].values);
    }
    return path;
}

void real_path_to_list(beam_path_t *path, const rig_t *rig)
{
    beam_spot_t *spots = (beam_spot_t *)path->spots;
    for (size_t i = 0; i < path->count; i++) {
        spots[i].at = rig_from_device(rig, spots[i].at);
    }
}

void real_path_free(beam_path_t *path)
{
    free((void *)path->spots);
    *path = (beam_path_t){ 0 };
}
