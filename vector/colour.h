// colour.h: the power of a beam's three colours, each 0..1 in linear light.
#pragma once

#include <stdbool.h>

#include "vector/geometry.h"

typedef struct {
    float r, g, b;
} colour_t;

static inline colour_t colour_grey(float level)
{
    return (colour_t){ level, level, level };
}

static inline colour_t colour_scale(colour_t colour, float factor)
{
    return (colour_t){ colour.r * factor, colour.g * factor, colour.b * factor };
}

// What a one-colour display shows: the strongest of the three, so that pure blue is not dim.
static inline float colour_brightness(colour_t colour)
{
    const float red_green = colour.r > colour.g ? colour.r : colour.g;
    return red_green > colour.b ? red_green : colour.b;
}

static inline bool colour_is_lit(colour_t colour)
{
    return colour_brightness(colour) > 0;
}

static inline bool colour_equal(colour_t a, colour_t b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

// Whether a viewer would see at a glance that they are not the same.
static inline bool colours_differ(colour_t a, colour_t b)
{
    const float step = 0.2f;
    return fabsf(a.r - b.r) > step || fabsf(a.g - b.g) > step || fabsf(a.b - b.b) > step;
}

// Brings each primary within 0..1. One that is not a number becomes 0.
static inline colour_t colour_clamp(colour_t colour)
{
    return (colour_t){ clampf(colour.r, 0, 1), clampf(colour.g, 0, 1), clampf(colour.b, 0, 1) };
}
