// pixel_art.h: tells a picture whose pixels are meant to be seen.
#pragma once

#include "input/trace/raster.h"

// It has few colours, and is either tiny or made of a grid of blocks.
bool is_pixel_art(const raster_t *raster);
