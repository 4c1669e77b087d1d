// palette.h: finds the few colours that a picture was painted with, as against the mixtures that
// smooth its edges.
#pragma once

#include "input/trace/tone.h"

enum { PALETTE_MAX_COLOURS = 31, COLOUR_KEY_COUNT = 1 << 18 };

typedef struct {
    rgba_t colour;
    tone_t tone;
    bool is_between; // a mixture of two others looks like it
} paint_t;

// The commonest come first.
typedef struct {
    paint_t paints[PALETTE_MAX_COLOURS];
    int count;
    int noise; // how much the pixels of a flat area differ, as rgba_gap measures it
} palette_t;

// Memory that is kept from one picture to the next. It starts zeroed.
typedef struct {
    uint32_t *bin_of_key; // from 1
    struct colour_bin *bins;
    size_t count, capacity;
} histogram_t;

void histogram_free(histogram_t *histogram);

// Colours that are much alike have the same key.
static inline uint32_t colour_key(rgba_t c)
{
    return (uint32_t)(c.r >> 3 | (c.g >> 3) << 5 | (c.b >> 3) << 10 | (c.a >> 5) << 15);
}

// Whether the colour hardly changes within `reach` pixels.
bool pixel_is_flat(const raster_t *raster, int x, int y, int reach, int noise);

// Looks at about `samples` pixels, and finds at least one colour. Those of `last`, which may be
// empty, are found more readily and keep their order. Returns false if memory runs out.
bool palette_find(palette_t *palette, const raster_t *raster, int noise, size_t samples,
                  const palette_t *last, histogram_t *histogram);

// Takes each colour as it is. Returns false if there are more than `most`.
bool palette_take_all(palette_t *palette, const raster_t *raster, int most);

// The palette must not be empty.
int palette_nearest(const palette_t *palette, tone_t tone);
