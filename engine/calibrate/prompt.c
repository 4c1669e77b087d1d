#include "engine/calibrate/prompt.h"

#include <ctype.h>
#include <stdio.h>

#include "vector/font.h"

static const float TEXT_HEIGHT = 0.11f, TEXT_WIDTH = 1.5f;

void prompt_draw(display_list_t *list, const char *text)
{
    char capitals[200];
    snprintf(capitals, sizeof capitals, "%s", text);
    for (char *c = capitals; *c; c++) {
        *c = (char)toupper((unsigned char)*c);
    }
    const float height = fminf(TEXT_HEIGHT, TEXT_WIDTH / font_width(capitals, 1));
    const text_style_t style = { height,
                                 ALIGN_CENTRE,
                                 { .colour = colour_grey(1), .priority = PRIORITY_NORMAL } };
    font_draw(list, capitals, (point_t){ 0, height }, style);
}
