// lettering.h: text on a canvas in the stroke font, alone or on panels. Places are in pixels.
#pragma once

#include "output/phosphor/canvas.h"
#include "vector/font.h"

typedef struct {
    canvas_t *canvas;
    display_list_t *scratch;
} lettering_t;

// A capital's height for ordinary text on this canvas.
float lettering_height_px(const lettering_t *lettering);

// Draws text with its first baseline at `anchor`.
void lettering_text(const lettering_t *lettering, const char *text, point_t anchor,
                    text_style_t style);

// Draws lines of text on a dark panel, smaller if they would not fit. `place` says where the panel
// goes between `top_px` and the canvas's bottom, from (0, 0) for top left to (1, 1) for bottom
// right. Returns where the panel ends.
float lettering_panel(const lettering_t *lettering, const char *text, point_t place, float top_px,
                      colour_t tint);

// Draws lines of "KEYS\tmeaning" as a table in the middle of the space under `top_px`, in as many
// columns as keep it largest. A line with no tab spans its column.
void lettering_table(const lettering_t *lettering, const char *text, float top_px);
