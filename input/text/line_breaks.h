// line_breaks.h: wraps text by its count of characters, so that it breaks alike in every font.
#pragma once

#include <stdbool.h>

// What is true before one byte of a text.
typedef struct {
    bool starts_letter; // something that takes room, with its accents
    bool may_break;
} text_place_t;

// Fills in a place for each byte, by rules that do for the stroke font's alphabets.
void line_breaks_find(const char *text, text_place_t *places);

// A copy with `separator` wherever a line would have more than `most_letters`, or nowhere if that
// is 0. A word that is too long by itself is cut. The caller frees it; NULL if memory runs out.
char *line_breaks_insert(const char *text, const text_place_t *places, unsigned most_letters,
                         const char *separator);
