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

// Every diode that there is gets the brightness which the missing ones take from the colour. The
// result is as bright as the colour and no brighter, and a gradient stays smooth.
static colour_t substituted(const laser_rig_t *laser, colour_t colour)
{
    const colour_t kept = { is_off(&laser->red) ? 0 : colour.r,
                            is_off(&laser->green) ? 0 : colour.g,
                            is_off(&laser->blue) ? 0 : colour.b };
    const float lost = colour_brightness(colour) - colour_brightness(kept);
    return (colour_t){ kept.r + lost, kept.g + lost, kept.b + lost };
}

void diodes_drive(const laser_rig_t *laser, beam_sample_t *samples, size_t count)
{
    const float dimming = diodes_dimming(laser);
    for (size_t i = 0; i < count; i++) {
        colour_t *colour = &samples[i].colour;
        if (laser->substitute_colours) {
            *colour = substituted(laser, *colour);
        }
        *colour = (colour_t){ level(&laser->red, colour->r, dimming),
                              level(&laser->green, colour->g, dimming),
                              level(&laser->blue, colour->b, dimming) };
    }
}

bool diodes_lose_colour(const rig_t *rig, colour_t colour)
{
    if (!rig_traits(rig)->has_mirrors || !colour_is_lit(colour)) {
        return false;
    }
    // At full brightness, so that the end of a fade does not count as lost.
    const float brightness = colour_brightness(colour);
    beam_sample_t sample = { .colour = { colour.r / brightness, colour.g / brightness,
                                         colour.b / brightness } };
    diodes_drive(&rig->laser, &sample, 1);
    const bool has_z = rig_has_signal(rig, SIGNAL_Z);
    const colour_t sent = { has_z || rig_has_signal(rig, SIGNAL_RED) ? sample.colour.r : 0,
                            has_z || rig_has_signal(rig, SIGNAL_GREEN) ? sample.colour.g : 0,
                            has_z || rig_has_signal(rig, SIGNAL_BLUE) ? sample.colour.b : 0 };
    return !colour_is_lit(sent);
}
