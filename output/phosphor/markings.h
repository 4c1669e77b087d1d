// markings.h: what is on the glass or the wall, and is not drawn by the beam.
#pragma once

#include "output/phosphor/canvas.h"
#include "vector/rig.h"

// `to_pixels` maps display-list coordinates to the canvas.

// An oscilloscope's ten by eight divisions; the display list spans the middle eight by eight.
void mark_graticule(canvas_t *canvas, const transform_t *to_pixels);

// A laser's keep-out zones, outlined and hatched.
void mark_keep_out(canvas_t *canvas, const transform_t *to_pixels, const rig_t *rig);
