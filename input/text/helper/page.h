// page.h: shapes a text with Pango, and puts each glyph in its place. Lengths are in ems, y up.
#pragma once

#include <pango/pango.h>

#include "input/text/lettering.h"
#include "vector/box.h"

typedef struct {
    PangoFont *font;
    PangoGlyph index;
    point_t origin;
    box_t ink;
    size_t line;
} placed_glyph_t;

typedef struct {
    GArray *glyphs; // of placed_glyph_t; all have ink
    float side;     // about the longer one of the whole text
} page_t;

// Returns the glyphs of installed fonts. Letters of the stroke font, and boxes for what no font
// has, go straight into `lettering`. The page lasts as long as the process.
page_t page_lay_out(PangoContext *context, const char *text, const style_t *style,
                    trace_mode_t mode, lettering_t *lettering);
