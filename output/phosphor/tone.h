// tone.h: turns linear light into pixels, as an eye or a camera would.
#pragma once

#include "output/phosphor/canvas.h"
#include "output/phosphor/screen.h"

typedef struct {
    float gain;       // on the light and its glow
    float whitening;  // the share of excess light that spills into all three primaries
    colour_t ambient; // the room's light on the screen
} tone_curve_t;

// Fills the canvas, whose size is the one that the screen was made for.
void tone_develop(const tone_curve_t *tone, const screen_t *screen, const glow_t *glow,
                  canvas_t *canvas);
