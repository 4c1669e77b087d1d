// text.h: words as a drawing.
#pragma once

#include "input/animation.h"

enum { TEXT_MAX_BYTES = 10000 };

// Fills a zeroed animation with one frame of centred lines, not yet fitted. A typed \n starts a new
// line, and \\ is one backslash. Reports each character that the font lacks.
bool text_set(const char *text, const reporter_t *reporter, animation_t *animation,
              problem_t *problem);
