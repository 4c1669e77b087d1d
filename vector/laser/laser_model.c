// laser_model.c: where a projector's beam goes, and how brightly: two mirrors and three diodes.
#include "vector/laser/diodes.h"
#include "vector/laser/galvo_model.h"
#include "vector/laser/laser.h"
#include "vector/model/model_ops.h"

typedef struct {
    galvo_t galvo_x, galvo_y;
    mirror_t x, y;
} laser_model_t;

static hardware_timing_t init(void *state, const rig_t *rig)
{
    laser_model_t *mirrors = state;
    const laser_rig_t *laser = &rig->laser;
    mirrors->galvo_x = galvo_make(&laser->scanner_x, rig->rate_hz);
    mirrors->galvo_y = galvo_make(&laser->scanner_y, rig->rate_hz);
    // Late diodes are made up for by sending their colour early.
    return (hardware_timing_t){ .steps_per_sample = mirrors->galvo_x.steps_per_sample,
                                .colour_delay_us = laser->colour_delay_us - laser->diode_lag_us,
                                .colour_leads = true };
}

static void start(void *state, point_t at)
{
    laser_model_t *mirrors = state;
    mirrors->x = mirror_at_rest(at.x);
    mirrors->y = mirror_at_rest(at.y);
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
    const galvo_t galvo_x = mirrors->galvo_x, galvo_y = mirrors->galvo_y;
    mirror_t x = mirrors->x, y = mirrors->y; // copies can stay in registers
    const laser_rig_t *laser = &rig->laser;
    const size_t steps = galvo_x.steps_per_sample;
    const float dimming = diodes_dimming(laser);
    for (size_t i = 0; i < count; i++) {
        const point_t command = within_full_scale(samples[i].at);
        const colour_t level = samples[i].colour;
        const colour_t light = { diode_light(&laser->red, dimming, level.r),
                                 diode_light(&laser->green, dimming, level.g),
                                 diode_light(&laser->blue, dimming, level.b) };
        for (size_t step = 0; step < steps; step++) {
            mirror_step(&x, &galvo_x, command.x);
            mirror_step(&y, &galvo_y, command.y);
            *out++ = (beam_spot_t){ { x.position, y.position }, light };
        }
        mirror_settle(&x, command.x);
        mirror_settle(&y, command.y);
    }
    mirrors->x = x;
    mirrors->y = y;
}

const model_ops_t LASER_MODEL = {
    .state_size = sizeof(laser_model_t),
    .init = init,
    .start = start,
    .run = run,
};
