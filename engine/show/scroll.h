// scroll.h: moves a layer's picture across the canvas and off it, over and over.
#pragma once

#include "engine/show/file/show.h"

// Shifts the list along its own x axis so that, once it has that appearance, it has come in at one
// edge of the canvas. When all of it has left at the other, it comes in again. Leaves out what is
// far off the canvas.
void scroll_list(display_list_t *list, const layer_t *layer, int64_t time_us, box_t canvas,
                 const appearance_t *appearance);

// The edges of the canvas that it then crosses. The box has no others.
box_t scroll_crossed_edges(box_t canvas, const appearance_t *appearance);
