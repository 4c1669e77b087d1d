// stars.h: a made-up sky, which is only scenery.
#pragma once

#include "core/sketch.h"

// Draws as many of the brightest stars as the beam has time for, from `fewest` up to `most`. A beam
// that shows its jumps gets none, since each star would grow tails and look like a shot.
void stars_draw(const sketch_t *sketch, int fewest, int most);
