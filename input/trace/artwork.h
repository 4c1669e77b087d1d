// artwork.h: finds the paths of a picture that is made of flat colours and pen lines.
#pragma once

#include "input/style.h"
#include "input/trace/paths.h"
#include "input/trace/skeleton.h"

typedef struct {
    trace_mode_t mode;
    bool is_film;
    bool follows; // it is the next frame of the same shot
    quality_t quality;
} artwork_options_t;

// It starts zeroed, and keeps its memory and a film's choices from one picture to the next.
typedef struct {
    histogram_t histogram;
    palette_t palette;
    raster_t enlarged, scratch;
    regions_t regions;
    pens_t pens;
    skeleton_t skeleton;
    int zoom; // the paths are this many times the size of the raster
    bool has_pens;
    tone_t background;
    int doubtful_frames; // for which the background has not looked like one
} artwork_t;

void artwork_free(artwork_t *artwork);

// These return false if memory runs out.
bool artwork_find(artwork_t *artwork, const raster_t *raster, artwork_options_t options,
                  paths_t *paths);
bool artwork_find_pixel_art(artwork_t *artwork, const raster_t *raster, artwork_options_t options,
                            paths_t *paths);
