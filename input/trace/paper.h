// paper.h: evens out a background that is lit unevenly, as in a scan or a photograph of a drawing.
#pragma once

#include "input/trace/quality.h"
#include "input/trace/raster.h"

// Does nothing if the background is even already, or if there seems to be none.
void paper_make_even(raster_t *raster, quality_t quality);
