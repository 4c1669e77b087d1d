// palette.h: finds the few colours that a picture was painted with, as against the mixtures that
// smooth its edges.
#pragma once

#include "input/trace/quality.h"
#include "input/trace/tone.h"

enum { PALETTE_MAX_COLOURS = 31 };

typedef struct {
    rgba_t colour;
    tone_t tone;
    bool is_between; // a mixture of two others looks like it
} paint_t;

// The commonest come first.
typedef struct {
    paint_t paints[PALETTE_MAX_COLOURS];
    int count;
    quality_t quality; // of the picture
} palette_t;

// Memory that is kept from one picture to the next. It starts zeroed.
typedef struct {
    uint32_t *bin_of_key; // from 1
    struct colour_bin *bins;
    size_t count, capacity;
} histogram_t;

void histogram_free(histogram_t *histogram);

// Whether the colour hardly changes within `reach` pixels.
bool pixel_is_flat(const raster_t *raster, int x, int y, int reach, int noise);

// Looks at about `samples` pixels, and finds at least one colour. Those of `last`, which may be
// empty, are found more readily and keep their order. Returns false if memory runs out.
bool palette_find(palette_t *palette, const raster_t *raster, quality_t quality, size_t samples,
                  const palette_t *last, histogram_t *histogram);

// Takes each colour as it is. Returns false if there are more than `most`.
bool palette_take_all(palette_t *palette, const raster_t *raster, int most);

// The palette must not be empty.
int palette_nearest(const palette_t *palette, tone_t tone);

// How far the other paints get from the first.
float palette_contrast(const palette_t *palette);
