// text.h: words as a drawing, in the stroke font or in installed fonts.
#pragma once

#include "input/animation.h"
#include "input/findings.h"
#include "input/style.h"

enum { TEXT_MAX_BYTES = 10000 };

// Fills a zeroed animation with one frame, whose first baseline is at 0 and whose capitals are
// about 1 high. A typed \n starts a new line, and \\ is one backslash. Reports each character that
// no font has, and adds it to `findings`.
bool text_set(const char *text, const style_t *style, const reporter_t *reporter,
              animation_t *animation, findings_t *findings, problem_t *problem);
