// markings.h: what is on the glass or the wall, and is not drawn by the beam.
#pragma once

#include "output/phosphor/canvas.h"
#include "vector/rig.h"

typedef struct {
    canvas_t *canvas;
    transform_t to_pixels; // from display-list coordinates
    point_t reach;         // nothing is marked further from their origin
} markings_t;

// An oscilloscope's ten by eight divisions; the display list spans the middle eight by eight.
void mark_graticule(const markings_t *on);

// A laser's keep-out zones, outlined and hatched.
void mark_keep_out(const markings_t *on, const rig_t *rig);
