// halo.h: a picture with no half-clear pixels, such as a GIF, has edges that were smoothed towards
// the page that it was made for. They would be traced as a line of their own.
#pragma once

#include "input/trace/raster.h"

// Gives each pixel beside a clear one the colour of those further in. Other pictures stay as they
// are.
void halo_remove(raster_t *raster);
