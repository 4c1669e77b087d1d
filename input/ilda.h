// ilda.h: reading ILDA image files, formats 0 to 5, as real programs write them.
#pragma once

#include "input/animation.h"
#include "input/whole_file.h"

enum { ILDA_MAX_MEGABYTES = 64 };

// Each fills a zeroed animation with one frame or more, or fails and leaves it zeroed. The
// coordinates are the author's, with full scale as 1, and depth is dropped.

// The lit path alone. A point that is lit and goes nowhere is a dot.
bool ilda_parse(bytes_t bytes, const char *name, animation_t *animation, problem_t *problem);

// One segment for every point: the move that arrives at it, black if it is blanked.
bool ilda_parse_moves(bytes_t bytes, const char *name, animation_t *animation, problem_t *problem);
