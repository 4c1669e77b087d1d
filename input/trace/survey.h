// survey.h: quick measures of what kind of picture a raster holds, from a sample of its pixels.
#pragma once

#include "input/trace/raster.h"

typedef struct {
    int noise;       // the usual rgba_gap between neighbours
    int dither;      // the same where colours are dithered, if that is a large part; otherwise 0
    float edge_px;   // how wide its sharper edges are, from 1
    bool is_aliased; // nearly every edge is a single step
} survey_t;

// Reads about `lines` rows and as many columns.
survey_t survey_lines(const raster_t *raster, int lines);

// How much shading and texture there is, as against flat colour and clean edges. Drawings are near
// 0, and photographs are above 1.
float survey_texture(const raster_t *raster, int noise);
