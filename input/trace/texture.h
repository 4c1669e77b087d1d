// texture.h: tells a photograph from a drawing.
#pragma once

#include "input/trace/raster.h"

// How much shading and texture there is, as against a few flat colours and their edges. Drawings
// give up to about 0.5, and photographs 1 or more.
float texture_measure(const raster_t *raster, int noise);
