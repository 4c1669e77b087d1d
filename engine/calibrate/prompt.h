// prompt.h: the few words that the guide writes in the middle of the picture.
#pragma once

#include "vector/display_list.h"

#define PROMPT_ACROSS "\u2190\u2192"
#define PROMPT_UPRIGHT "\u2191 \u2193"

// Up to three lines, in capitals, and smaller if they would otherwise touch the pattern.
void prompt_draw(display_list_t *list, const char *text);
