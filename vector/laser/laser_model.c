// laser_model.c: where a projector's beam goes, and how brightly: two mirrors and three diodes.
#include "vector/laser/diodes.h"
#include "vector/laser/galvo_model.h"
#include "vector/laser/laser.h"
#include "vector/model/model_ops.h"

enum { MIRROR_MIN_STEPS = 8, MIRROR_STEPS_PER_CYCLE = 20 };

typedef struct {
    size_t steps_per_sample;
    mirror_t x, y;
} laser_model_t;

static hardware_timing_t init(void *state, const rig_t *rig)
{
    laser_model_t *mirrors = state;
    const float needed =
        ceilf(MIRROR_STEPS_PER_CYCLE * rig->laser.scanner.natural_hz / (float)rig->rate_hz);
    mirrors->steps_per_sample = needed > MIRROR_MIN_STEPS ? (size_t)needed : MIRROR_MIN_STEPS;
    return (hardware_timing_t){ .steps_per_sample = mirrors->steps_per_sample,
                                .colour_delay_us = rig->laser.colour_delay_us,
                                .colour_leads = true };
}

static void start(void *state, point_t at)
{
    laser_model_t *mirrors = state;
    mirrors->x = (mirror_t){ .position = at.x };
    mirrors->y = (mirror_t){ .position = at.y };
}

// The inverse of diodes_drive.
static float diode_light(const diode_t *diode, float dimming, float level)
{
    if (dimming <= 0 || diode->gain <= diode->threshold) {
        return 0;
    }
    const float drive = (level - diode->threshold) / (diode->gain - diode->threshold);
    return clampf(powf(clampf(drive, 0, 1), 1 / diode->gamma) / dimming, 0, 1);
}

static void run(void *state, const rig_t *rig, const beam_sample_t *samples, size_t count,
                beam_spot_t *out)
{
    laser_model_t *mirrors = state;
    const laser_rig_t *laser = &rig->laser;
    const size_t steps = mirrors->steps_per_sample;
    const float dimming = diodes_dimming(laser);
    const float step_s = 1 / ((float)rig->rate_hz * (float)steps);
    for (size_t i = 0; i < count; i++) {
        const point_t command = within_full_scale(samples[i].at);
        const colour_t level = samples[i].colour;
        const colour_t light = { diode_light(&laser->red, dimming, level.r),
                                 diode_light(&laser->green, dimming, level.g),
                                 diode_light(&laser->blue, dimming, level.b) };
        for (size_t step = 0; step < steps; step++) {
            mirror_step(&mirrors->x, &laser->scanner, command.x, step_s);
            mirror_step(&mirrors->y, &laser->scanner, command.y, step_s);
            out[i * steps + step] =
                (beam_spot_t){ { mirrors->x.position, mirrors->y.position }, light };
        }
    }
}

const model_ops_t LASER_MODEL = {
    .state_size = sizeof(laser_model_t),
    .init = init,
    .start = start,
    .run = run,
};
