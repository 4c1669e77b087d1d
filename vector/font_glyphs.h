// font_glyphs.h: the shapes of the stroke font, on a grid with the baseline at y = 0.
// Strokes are written "x,y x,y ...", and a ';' lifts the pen.
#pragma once

#include <stdint.h>

enum { GRID_CAPITAL_HEIGHT = 12, GRID_LOWER_CASE_HEIGHT = 8 };

typedef struct {
    uint32_t code_point;
    int width;
    const char *strokes;
} glyph_t;

// Where a mark's origin goes: over the letter's middle, on the baseline, at its top right, or on
// the baseline before it.
typedef enum { MARK_ABOVE, MARK_BELOW, MARK_BESIDE, MARK_BEFORE } mark_place_t;

typedef struct {
    uint32_t code_point; // of the combining character
    mark_place_t place;
    const char *strokes;
    const uint_least32_t *marked, *bare; // letters that have this mark, and each of them without it
} mark_t;

// Each returns NULL if there is none.
const glyph_t *glyph_find(uint32_t code_point);
const mark_t *mark_find(uint32_t code_point);

// The form that a mark takes on a letter, which is nearly always itself.
const mark_t *mark_as_printed(const mark_t *mark, uint32_t letter);

// Takes the outermost mark off an accented letter and returns it; NULL if the letter has none.
const mark_t *mark_take_off(uint32_t *letter);
