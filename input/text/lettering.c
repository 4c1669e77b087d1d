#include "input/text/lettering.h"

#include <stdlib.h>

#include "input/text/line_breaks.h"

void lacking_add(lacking_t *lacking, uint32_t character)
{
    for (size_t i = 0; i < lacking->count; i++) {
        if (lacking->characters[i] == character) {
            return;
        }
    }
    if (lacking->count < COUNT_OF(lacking->characters)) {
        lacking->characters[lacking->count++] = character;
    }
}

bool lettering_is_unprintable(uint32_t character)
{
    const bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
    return (is_control && !font_has(character)) || character == FONT_BAD_BYTE;
}

text_align_t lettering_align(const style_t *style)
{
    return style_has(style, STYLE_ALIGN) ? style->align : ALIGN_CENTRE;
}

bool lettering_from_strokes(lettering_t *lettering, const char *text, const style_t *style)
{
    for (const char *next = text; *next;) {
        const uint32_t character = font_next_character(&next);
        if (!font_has(character)) {
            lacking_add(&lettering->lacking, character);
        }
    }
    text_place_t places[TEXT_MAX_BYTES + 1];
    line_breaks_find(text, places);
    char *wrapped = line_breaks_insert(text, places, style->wrap_characters, "\n");
    if (!wrapped) {
        return false;
    }
    font_draw(&lettering->lines, wrapped, (point_t){ 0, 0 },
              (text_style_t){ 1, lettering_align(style), LETTERING_PEN });
    free(wrapped);
    return true;
}
