// glyph_lines.h: the lines of a page's glyphs. Glyphs that touch are drawn as one shape.
#pragma once

#include "input/text/helper/page.h"

// Adds their outlines or their centre lines. False if memory runs out.
bool glyph_lines_add(const page_t *page, trace_mode_t mode, display_list_t *lines);
