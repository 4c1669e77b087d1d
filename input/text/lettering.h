// lettering.h: text as lines, whichever fonts they came from.
#pragma once

#include "input/text/text.h"

// Characters that are drawn as a box, each once. It may be sent through a pipe.
typedef struct {
    uint32_t characters[TEXT_MAX_BYTES];
    size_t count;
} lacking_t;

// A zeroed one is empty.
typedef struct {
    display_list_t lines;
    lacking_t lacking;
} lettering_t;

// Of installed fonts, whose lettering is in ems.
#define LETTERING_CAPITAL_EMS 0.7f

static const pen_t LETTERING_PEN = { .colour = { 1, 1, 1 } };

void lacking_add(lacking_t *lacking, uint32_t character);

// Whether it is a control character or a bad byte, for which no font is asked.
bool lettering_is_unprintable(uint32_t character);

text_align_t lettering_align(const style_t *style);

// Sets all of `text` in the stroke font. False if memory runs out.
bool lettering_from_strokes(lettering_t *lettering, const char *text, const style_t *style);
