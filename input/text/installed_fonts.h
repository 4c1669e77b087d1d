// installed_fonts.h: text in the computer's own fonts. The program beamcade-text, in helper/, does
// the work, so that no font can hang or crash a show.
#pragma once

#include "input/text/lettering.h"

typedef enum {
    FONTS_OK,
    FONTS_FAILED,
    FONTS_NONE, // the computer has none, or the build cannot use them; the problem says which
} fonts_result_t;

// Fills an empty lettering. Without a font in `style`, the stroke font keeps all that it has.
fonts_result_t lettering_from_fonts(lettering_t *lettering, const char *text, const style_t *style,
                                    problem_t *problem);
