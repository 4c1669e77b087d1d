// tone.h: colours as points in a space where distance is contrast. It has JPEG's luma and chroma,
// and opacity. Black is 255 from white.
#pragma once

#include "input/trace/raster.h"

typedef struct {
    float luma, blue, red, opacity;
} tone_t;

static inline tone_t tone_of(rgba_t c)
{
    const float luma = 0.299f * (float)c.r + 0.587f * (float)c.g + 0.114f * (float)c.b;
    return (tone_t){ luma, 0.564f * ((float)c.b - luma), 0.713f * ((float)c.r - luma), c.a };
}

static inline tone_t tone_at(const raster_t *raster, int x, int y)
{
    return tone_of(raster_at(raster, x, y));
}

static inline tone_t tone_sub(tone_t a, tone_t b)
{
    return (tone_t){ a.luma - b.luma, a.blue - b.blue, a.red - b.red, a.opacity - b.opacity };
}

static inline float tone_dot(tone_t a, tone_t b)
{
    return a.luma * b.luma + a.blue * b.blue + a.red * b.red + a.opacity * b.opacity;
}

static inline float tone_distance(tone_t a, tone_t b)
{
    const tone_t step = tone_sub(a, b);
    return sqrtf(tone_dot(step, step));
}

// How far along the way from one tone to another a third lies: 0 at `from`, and 1 at `to`.
static inline float tone_share(tone_t tone, tone_t from, tone_t to)
{
    const tone_t way = tone_sub(to, from);
    return tone_dot(tone_sub(tone, from), way) / (tone_dot(way, way) + 1e-6f);
}

// The distance to the nearest mixture of two tones.
static inline float tone_distance_to_mix(tone_t tone, tone_t a, tone_t b)
{
    const float share = clampf(tone_share(tone, a, b), 0, 1);
    const tone_t way = tone_sub(b, a);
    const tone_t mix = { a.luma + share * way.luma, a.blue + share * way.blue,
                         a.red + share * way.red, a.opacity + share * way.opacity };
    return tone_distance(tone, mix);
}
