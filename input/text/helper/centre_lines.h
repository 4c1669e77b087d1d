// centre_lines.h: the lines along the middle of a letter's strokes, found by the bitmap tracer.
#pragma once

#include "input/text/helper/contours.h"

// The larger the whole text's `side` is, the less detail each letter needs. False if memory runs
// out.
bool centre_lines_add(const display_list_t *contours, float side, display_list_t *lines);
