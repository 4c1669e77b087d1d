#include "vector/laser/diodes.h"

#define LEAST_POWER 1e-3f // of full brightness; less would only light a diode at its threshold

static bool is_off(const diode_t *diode)
{
    return diode->gain <= diode->threshold;
}

// The most power that a diode can give at a level of `cap` or under.
static float power_at(const diode_t *diode, float cap)
{
    if (is_off(diode)) {
        return 1;
    }
    const float share = (cap - diode->threshold) / (diode->gain - diode->threshold);
    return powf(clampf(share, 0, 1), 1 / diode->gamma);
}

static float level(const diode_t *diode, float power, float dimming)
{
    if (!(power >= LEAST_POWER) || dimming == 0 || is_off(diode)) {
        return 0;
    }
    power = clampf(power, 0, 1) * dimming;
    const float shaped = diode->gamma == 1 ? power : powf(power, diode->gamma);
    return diode->threshold + (diode->gain - diode->threshold) * shaped;
}

float diodes_dimming(const laser_rig_t *laser)
{
    const float cap = laser->max_power;
    return fminf(fminf(cap, power_at(&laser->red, cap)),
                 fminf(power_at(&laser->green, cap), power_at(&laser->blue, cap)));
}

void diodes_drive(const laser_rig_t *laser, beam_sample_t *samples, size_t count)
{
    const float dimming = diodes_dimming(laser);
    for (size_t i = 0; i < count; i++) {
        colour_t *colour = &samples[i].colour;
        *colour = (colour_t){ level(&laser->red, colour->r, dimming),
                              level(&laser->green, colour->g, dimming),
                              level(&laser->blue, colour->b, dimming) };
    }
}
