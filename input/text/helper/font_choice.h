// font_choice.h: finds the installed font that a user has named, and never another in its place.
#pragma once

#include <pango/pango.h>

#include "input/text/installed_fonts.h"

// The size of an em while text is shaped. The longest line must fit Pango's integers.
enum { SHAPING_EM_PX = 128 };

// Makes a context that prefers the font, and falls back on every other that has outlines. `name` is
// a family with or without a style, a PostScript name, or serif, sans-serif or monospace. Call it
// once in a process.
fonts_result_t font_choose(const char *name, PangoContext **context, problem_t *problem);
