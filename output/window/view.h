// view.h: the adjustments of a window that are worth remembering.
#pragma once

#include "output/phosphor/phosphors.h"

enum { KNOB_INTENSITY, KNOB_FOCUS, KNOB_PERSISTENCE, KNOB_COUNT };

// A zeroed one has the tube's own look.
typedef struct {
    const phosphor_t *phosphor; // NULL for the one that suits the picture and the rig
    int knob_steps[KNOB_COUNT]; // from the middle
    bool graticule, zoomed, fullscreen;
} window_view_t;
