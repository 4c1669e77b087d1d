// order_view.h: shows the way that the beam took through the last refresh.
#pragma once

#include "output/phosphor/lettering.h"
#include "output/phosphor/mosaic.h"

// Dims the picture, then draws the strokes from red to violet in their order, with their numbers,
// and the moves between them in grey. Where the beam cannot be blanked, a move is where it hurries.
void order_view_draw(const lettering_t *lettering, const mosaic_t *mosaic);
