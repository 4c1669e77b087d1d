// render.h: from the bytes of an SVG file to its visible lines. The file is rewritten where librsvg
// needs it (document.h), drawn as plain paths (plain.h), and their outlines traced (outline.h).
#pragma once

#include "input/svg/svg.h"

// As svg_parse, but in this process. The problem does not name the file. `limit_s` is for
// time_limit_renew.
bool svg_render(bytes_t bytes, trace_mode_t trace, int limit_s, animation_t *animation,
                svg_losses_t *losses, problem_t *problem);
