// edgels.h: finds the pixels of a photograph at which its colour changes fastest.
#pragma once

#include "input/trace/raster.h"

typedef struct {
    point_t at, along; // `along` is a unit vector, which may point either way
    float strength;    // less amid texture
    int pixel;
} edgel_t;

// It starts zeroed, and keeps its memory from one picture to the next.
typedef struct {
    edgel_t *edgels; // the strongest come first
    size_t count, capacity;
    uint32_t *edgel_of; // for each pixel, from 1
    size_t edgel_of_capacity;
    struct slope *slopes;
    size_t slope_capacity;
} edgels_t;

// No edgel is within this many pixels of the raster's edge.
enum { EDGEL_MARGIN_PX = 3 };

void edgels_free(edgels_t *edgels);

// The raster should be blurred a little. Returns false if memory runs out.
bool edgels_find(edgels_t *edgels, const raster_t *raster);
