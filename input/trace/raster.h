// raster.h: the tracer's own copy of a bitmap, and the filters that it needs. The colours are
// multiplied by their opacity, so that they mix as light does. A zeroed raster is empty.
#pragma once

#include <stdlib.h>
#include <string.h>

#include "input/trace/bitmap.h"
#include "vector/geometry.h"

typedef struct {
    rgba_t *pixels;
    size_t capacity;
    int width, height;
} raster_t;

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_min(int_max(value, low), high);
}

static inline uint8_t byte_of(float level)
{
    return (uint8_t)clampf(level + 0.5f, 0, UINT8_MAX);
}

static inline uint8_t byte_max(uint8_t a, uint8_t b)
{
    return a > b ? a : b;
}

static inline uint8_t byte_gap(uint8_t a, uint8_t b)
{
    return (uint8_t)(byte_max(a, b) - (a < b ? a : b));
}

static inline bool rgba_equal(rgba_t a, rgba_t b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

// The largest difference in any channel.
static inline int rgba_gap(rgba_t a, rgba_t b)
{
    return int_max(int_max(abs(a.r - b.r), abs(a.g - b.g)),
                   int_max(abs(a.b - b.b), abs(a.a - b.a)));
}

enum { COLOUR_KEY_COUNT = 1 << 18 };

// Colours that are much alike have the same key.
static inline uint32_t colour_key(rgba_t c)
{
    return (uint32_t)(c.r >> 3 | (c.g >> 3) << 5 | (c.b >> 3) << 10 | (c.a >> 5) << 15);
}

// Adds colours up, to take their mean.
typedef struct {
    uint32_t r, g, b, a, count;
} rgba_sum_t;

static inline void rgba_sum_add(rgba_sum_t *sum, rgba_t c)
{
    *sum = (rgba_sum_t){ sum->r + c.r, sum->g + c.g, sum->b + c.b, sum->a + c.a, sum->count + 1 };
}

// Of none, it is clear.
static inline rgba_t rgba_sum_mean(const rgba_sum_t *sum)
{
    const uint32_t count = sum->count > 0 ? sum->count : 1, half = count / 2;
    return (rgba_t){ (uint8_t)((sum->r + half) / count), (uint8_t)((sum->g + half) / count),
                     (uint8_t)((sum->b + half) / count), (uint8_t)((sum->a + half) / count) };
}

static inline size_t raster_area(const raster_t *raster)
{
    return (size_t)raster->width * (size_t)raster->height;
}

static inline int raster_side(const raster_t *raster)
{
    return int_max(raster->width, raster->height);
}

// A place outside gives the nearest pixel.
static inline rgba_t raster_at(const raster_t *raster, int x, int y)
{
    return raster->pixels[int_clamp(y, 0, raster->height - 1) * raster->width +
                          int_clamp(x, 0, raster->width - 1)];
}

// How far apart to take samples, across and down, so as to have at most about `count`.
int raster_sample_step(const raster_t *raster, size_t count);

void raster_free(raster_t *raster);

// These return false if memory runs out.

// Leaves the pixels undefined.
bool raster_resize(raster_t *raster, int width, int height);
bool raster_copy(raster_t *raster, const raster_t *source);

// Each pixel is the mean of a square of `factor` by `factor`.
bool raster_from_bitmap(raster_t *raster, const bitmap_t *bitmap, int factor);
bool raster_shrink(raster_t *raster, const raster_t *source, int factor);

// With cubic interpolation.
bool raster_enlarge(raster_t *raster, const raster_t *source, int factor, raster_t *scratch);

// Each pass adds half a square pixel to the variance of the blur.
bool raster_blur(raster_t *raster, int passes, raster_t *scratch);
