// meter.h: measures how bright the lines of an exposure are.
#pragma once

#include "output/phosphor/screen.h"

// The energy in the middle of a typical line, before screen_emit; 0 if there is none. Dots and
// retrace lines do not count unless they hold much of the energy.
float meter_line_energy(const screen_t *screen);
