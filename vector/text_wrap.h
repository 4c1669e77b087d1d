// text_wrap.h: breaks a message into lines that fit a width in the stroke font.
#pragma once

#include <stddef.h>

typedef struct {
    char text[1280];
} wrapped_text_t;

// Breaks at spaces, and within a word that is too wide by itself. `width` is in heights of a
// capital. What does not fit in `most_lines` gives way to an ellipsis.
wrapped_text_t text_wrap(const char *text, float width, size_t most_lines);
