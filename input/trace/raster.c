#include "input/trace/raster.h"

enum { CHANNELS = sizeof(rgba_t) };

int raster_sample_step(const raster_t *raster, size_t count)
{
    return int_max(1, (int)ceilf(sqrtf((float)raster_area(raster) / (float)count)));
}

void raster_free(raster_t *raster)
{
    free(raster->pixels);
    *raster = (raster_t){ 0 };
}

bool raster_resize(raster_t *raster, int width, int height)
{
    if (!ARRAY_RESERVE(raster->pixels, raster->capacity, (size_t)width * (size_t)height)) {
        return false;
    }
    raster->width = width;
    raster->height = height;
    return true;
}

bool raster_copy(raster_t *raster, const raster_t *source)
{
    if (!raster_resize(raster, source->width, source->height)) {
        return false;
    }
    memcpy(raster->pixels, source->pixels, raster_area(source) * sizeof(rgba_t));
    return true;
}

static inline bool shrink(raster_t *raster, const bitmap_t *source, int factor, bool multiplies)
{
    const int width = (int)source->width, height = (int)source->height;
    if (!raster_resize(raster, (width + factor - 1) / factor, (height + factor - 1) / factor)) {
        return false;
    }
    rgba_t *out = raster->pixels;
    for (int top = 0; top < height; top += factor) {
        const int bottom = int_min(top + factor, height);
        for (int left = 0; left < width; left += factor) {
            const int right = int_min(left + factor, width);
            rgba_sum_t sum = { 0 };
            for (int y = top; y < bottom; y++) {
                const rgba_t *row = &source->pixels[(size_t)y * source->width];
                for (int x = left; x < right; x++) {
                    rgba_sum_add(&sum, multiplies ? rgba_times_opacity(row[x]) : row[x]);
                }
            }
            *out++ = rgba_sum_mean(&sum);
        }
    }
    return true;
}

bool raster_from_bitmap(raster_t *raster, const bitmap_t *bitmap, int factor)
{
    if (factor > 1) {
        return shrink(raster, bitmap, factor, true);
    }
    if (!raster_resize(raster, (int)bitmap->width, (int)bitmap->height)) {
        return false;
    }
    for (size_t y = 0; y < bitmap->height; y++) {
        rgba_t *row = &raster->pixels[y * bitmap->width];
        memcpy(row, &bitmap->pixels[y * bitmap->width], bitmap->width * sizeof *row);
        uint8_t opaque = UINT8_MAX;
        for (size_t x = 0; x < bitmap->width; x++) {
            opaque &= row[x].a;
        }
        for (size_t x = 0; opaque < UINT8_MAX && x < bitmap->width; x++) {
            row[x] = rgba_times_opacity(row[x]);
        }
    }
    return true;
}

bool raster_shrink(raster_t *raster, const raster_t *source, int factor)
{
    if (factor == 1) {
        return raster_copy(raster, source);
    }
    const bitmap_t view = { source->pixels, (size_t)source->width, (size_t)source->height };
    return shrink(raster, &view, factor, false);
}

// Catmull-Rom, between the middle two of four.
static uint8_t cubic(float a, float b, float c, float d, float t)
{
    const float bend = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a);
    return byte_of(b + t / 2 * (c - a + t * bend));
}

// Makes the rows longer, and writes them as columns.
static bool stretch_and_turn(raster_t *raster, const raster_t *source, int factor)
{
    if (!raster_resize(raster, source->height, source->width * factor)) {
        return false;
    }
    rgba_t *out = raster->pixels;
    for (int row = 0; row < raster->height; row++) {
        const float place = ((float)row + 0.5f) / (float)factor - 0.5f, t = place - floorf(place);
        const int x = (int)floorf(place);
        for (int y = 0; y < source->height; y++) {
            const rgba_t a = raster_at(source, x - 1, y), b = raster_at(source, x, y);
            const rgba_t c = raster_at(source, x + 1, y), d = raster_at(source, x + 2, y);
            if (rgba_equal(b, c) && rgba_equal(a, b) && rgba_equal(c, d)) {
                *out++ = b;
                continue;
            }
            *out++ = (rgba_t){ cubic(a.r, b.r, c.r, d.r, t), cubic(a.g, b.g, c.g, d.g, t),
                               cubic(a.b, b.b, c.b, d.b, t), cubic(a.a, b.a, c.a, d.a, t) };
        }
    }
    return true;
}

bool raster_enlarge(raster_t *raster, const raster_t *source, int factor, raster_t *scratch)
{
    return stretch_and_turn(scratch, source, factor) && stretch_and_turn(raster, scratch, factor);
}

// The two directions round opposite ways, so that many passes do not drift.
static void blend(rgba_t *out, const rgba_t *before, const rgba_t *middle, const rgba_t *after,
                  int count, int rounding)
{
    uint8_t *restrict to = (uint8_t *)out;
    const uint8_t *a = (const uint8_t *)before, *b = (const uint8_t *)middle;
    const uint8_t *c = (const uint8_t *)after;
    for (int i = 0; i < count * CHANNELS; i++) {
        to[i] = (uint8_t)((a[i] + 2 * b[i] + c[i] + rounding) / 4);
    }
}

bool raster_blur(raster_t *raster, int passes, raster_t *scratch)
{
    const int width = raster->width, height = raster->height, last = width - 1;
    if (passes > 0 && !raster_resize(scratch, width, height)) {
        return false;
    }
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < height; y++) {
            const rgba_t *in = &raster->pixels[y * width];
            rgba_t *out = &scratch->pixels[y * width];
            blend(out, in, in, in + int_min(1, last), 1, 1);
            blend(out + last, in + int_max(0, last - 1), in + last, in + last, 1, 1);
            if (width > 2) {
                blend(out + 1, in, in + 1, in + 2, width - 2, 1);
            }
        }
        for (int y = 0; y < height; y++) {
            const rgba_t *in = scratch->pixels;
            blend(&raster->pixels[y * width], &in[int_max(y - 1, 0) * width], &in[y * width],
                  &in[int_min(y + 1, height - 1) * width], width, 2);
        }
    }
    return true;
}
