// histogram.h: counts the colours of flat areas and of thin lines. Those of edges are left out.
#pragma once

#include "input/trace/tone.h"

typedef struct {
    rgba_sum_t flat;          // pixels amid their like
    rgba_sum_t ridge, beside; // pixels in the middle of a thin line, and what it is drawn on
    uint32_t key;
    float rank;
} bin_t;

// It starts zeroed, and keeps its memory from one picture to the next.
typedef struct {
    uint32_t *bin_of_key; // from 1
    bin_t *bins;
    size_t count, capacity;
    size_t ridges, uneven; // samples; the uneven ones are all that are not flat
} histogram_t;

typedef struct {
    size_t samples;
    int flat_gap;
    float ridge_contrast;
} histogram_options_t;

void histogram_free(histogram_t *histogram);

// Whether no colour within `reach` pixels differs by over `most_gap`.
bool pixel_is_flat(const raster_t *raster, int x, int y, int reach, int most_gap);

// Returns false if memory runs out.
bool histogram_fill(histogram_t *histogram, const raster_t *raster, histogram_options_t options);

// These put first the bins with most flat pixels, or those with the strongest lines. They give how
// many bins have any.
size_t histogram_sort_flats(histogram_t *histogram);
size_t histogram_sort_ridges(histogram_t *histogram);

static inline tone_t bin_line_tone(const bin_t *bin)
{
    return tone_of(rgba_sum_mean(&bin->ridge));
}

static inline tone_t bin_beside_tone(const bin_t *bin)
{
    return tone_of(rgba_sum_mean(&bin->beside));
}
