// appearance.h: where a picture stands on the canvas, its colour, and how it fades.
#pragma once

#include "vector/display_list.h"

// Anything smaller would be one burning spot on a scope, so it is not drawn.
#define APPEARANCE_MIN_SCALE 0.05
#define APPEARANCE_MAX_SCALE 100.0
#define APPEARANCE_MAX_POSITION 100.0

typedef struct {
    bool given;     // if not, the picture keeps its own colours
    colour_t value; // takes their place; each line keeps its brightness
    float kept;     // the share of its own that still shows, below 1, while it glides to `value`
} recolour_t;

typedef struct {
    point_t position;
    float scale, rotation_deg, brightness;
    float reveal; // the share of its lines that is drawn, in their own order
    recolour_t recolour;
} appearance_t;

#define APPEARANCE_PLAIN                                                                           \
    ((appearance_t){ .scale = 1, .brightness = 1, .reveal = 1, .recolour.value = { 1, 1, 1 } })

typedef enum {
    FADE_AUTO, // dim if every rig can, and otherwise draw
    FADE_DIM,
    FADE_DRAW, // the lines are drawn on, and then off, in their own order
    FADE_SHRINK,
} fade_style_t;

// `inner` as seen through `outer`: moved by it, but scaled and turned about its own centre.
appearance_t appearance_combine(appearance_t inner, const appearance_t *outer);

// From the picture's own coordinates to the canvas's.
transform_t appearance_placing(const appearance_t *appearance);

typedef struct {
    fade_style_t style;
    float presence; // from 0, gone, to 1
    bool rigs_dim;  // if not, a short line is a burning spot, so a reveal starts with more
} fade_t;

void appearance_apply(display_list_t *list, appearance_t appearance, fade_t fade);
