// dashes.h: cutting a stroke into its dashes and dots.
#pragma once

#include "input/svg/helper/painter.h"

// Each dash costs the beam a jump. A picture may have this many, and they may come this often
// across it; a stroke with finer ones is drawn solid.
enum { DASHES_MOST = 1500, DASHES_MOST_ACROSS = 400 };

// The least distance from dash to dash, in pixels, that keeps a scene within those limits.
float dashes_finest_pitch(const painter_t *painter);

typedef enum { DASHES_NONE, DASHES_CUT, DASHES_TOO_FINE } dashes_fate_t;

// Adds a shape's dashes, in pixels, or else its solid stroke. `gaps` gets the rest.
dashes_fate_t dashes_add(const painter_t *painter, const shape_t *shape, float finest_pitch,
                         display_list_t *dashes, display_list_t *gaps);
