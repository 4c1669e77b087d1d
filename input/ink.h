// ink.h: the beam's colour for one that an artist chose for paper or a screen.
#pragma once

#include "vector/colour.h"

static inline float ink_linear_light(float srgb)
{
    return srgb <= 0.04045f ? srgb / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f);
}

static inline bool ink_is_grey(colour_t srgb)
{
    return colour_brightness(srgb) - fminf(srgb.r, fminf(srgb.g, srgb.b)) < 0.1f;
}

// A beam has no dark ink: a colour keeps its hue at full power, and black and greys are white.
static inline colour_t ink_colour(colour_t srgb, float opacity)
{
    const colour_t c = colour_clamp(srgb);
    if (ink_is_grey(c)) {
        return colour_grey(opacity);
    }
    const colour_t light = { ink_linear_light(c.r), ink_linear_light(c.g), ink_linear_light(c.b) };
    const float strongest = colour_brightness(light);
    return colour_scale((colour_t){ light.r / strongest, light.g / strongest, light.b / strongest },
                        opacity);
}
