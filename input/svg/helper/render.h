// render.h: from the bytes of an SVG file to its visible lines. The file is rewritten where librsvg
// needs it, drawn as plain paths (plain.h), and their visible outlines traced (outline.h).
#pragma once

#include "input/svg/svg.h"
#include "vector/display_list.h"

// As svg_parse, but with no bound on time or memory. The problem does not name the file.
bool svg_render(bytes_t bytes, display_list_t *list, svg_losses_t *losses, problem_t *problem);
