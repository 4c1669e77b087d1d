// font.h: the stroke font. Text is UTF-8; '\n' starts a new line below.
#pragma once

#include <stdint.h>

#include "vector/display_list.h"

// From one baseline to the next, in heights of a capital.
#define FONT_LINE_PITCH 1.75f

// Between two letters, in the same unit. A line's width has none at its ends.
#define FONT_LETTER_GAP 0.25f

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } text_align_t;

typedef struct {
    float height; // of a capital letter
    text_align_t align;
    pen_t pen;
} text_style_t;

// How much of a line lies to the left of its anchor.
float font_share_left(text_align_t align);

// Adds `text` with its first baseline at `anchor`. A character that the font lacks is drawn as a
// box. Uses only +, -, * and /, so a game's picture is the same on every machine.
void font_draw(display_list_t *list, const char *text, point_t anchor, text_style_t style);

// The width of the widest line.
float font_width(const char *text, float height);

// Whether the font has a Unicode character.
bool font_has(uint32_t code_point);

// False for the font's combining accents and its characters of no width.
bool font_takes_room(uint32_t code_point);

// What a byte that is not UTF-8 is read as.
enum { FONT_BAD_BYTE = 0xfffd };

// Reads one character and moves `text` past it. At the end it returns 0 and stays there.
uint32_t font_next_character(const char **text);
