// scroll.h: moves a picture across the canvas and off it, over and over.
#pragma once

#include "engine/show/appearance.h"
#include "vector/box.h"

typedef struct {
    box_t canvas;
    double distance; // that it has gone, in canvas units
    bool rightwards;
    float half_width; // of the picture, about its origin
} scroll_t;

// Shifts the list along its own x axis so that, once it has that appearance, it has come in at one
// edge of the canvas. When all of it has left at the other, it comes in again. Leaves out what is
// far off the canvas. Returns the distance after which it repeats, or 0 if it has no size.
double scroll_list(display_list_t *list, const scroll_t *scroll, const appearance_t *appearance);
