// text.h: words as a drawing.
#pragma once

#include "input/animation.h"
#include "input/findings.h"

enum { TEXT_MAX_BYTES = 10000 };

// Fills a zeroed animation with one frame of centred lines, not yet fitted. A typed \n starts a new
// line, and \\ is one backslash. Reports each character that the font lacks, and adds it to
// `findings`.
bool text_set(const char *text, const reporter_t *reporter, animation_t *animation,
              findings_t *findings, problem_t *problem);
