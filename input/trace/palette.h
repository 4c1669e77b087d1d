// palette.h: finds the few colours that a picture was painted with, as against the mixtures that
// smooth its edges.
#pragma once

#include "input/trace/histogram.h"
#include "input/trace/quality.h"

enum { PALETTE_MAX_COLOURS = 31 };

typedef struct {
    rgba_t colour;
    tone_t tone;     // as most of it looks, which for a thin line is paler
    bool is_between; // a mixture of two others looks like it
} paint_t;

// The commonest come first.
typedef struct {
    paint_t paints[PALETTE_MAX_COLOURS];
    int count;
    quality_t quality; // of the picture
    bool is_crisp;     // a still with sharp edges and no ripples beside them
    int flat_gap;      // colours that differ by no more within two pixels are shading, and no edge
} palette_t;

// Finds at least one colour. A film gives its `last` palette, which may be empty; those paints are
// found more readily and keep their order. A still gives NULL. Returns false if memory runs out.
bool palette_find(palette_t *palette, const raster_t *raster, quality_t quality,
                  const palette_t *last, histogram_t *histogram);

// Takes each colour as it is. Returns false if there are more than `most`.
bool palette_take_all(palette_t *palette, const raster_t *raster, int most);

// The palette must not be empty.
int palette_nearest(const palette_t *palette, tone_t tone);

// How far the other paints get from the first.
float palette_contrast(const palette_t *palette);
