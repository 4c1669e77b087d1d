#include "vector/font.h"

#include <stdlib.h>
#include <string.h>

#include "vector/font_glyphs.h"

// In grid units.
enum { LETTER_GAP = 3, MARK_GAP = 2, MARK_PITCH = 4, MARK_OVERHANG = 2, MARKED_MIN_WIDTH = 2 };
enum { MARK_INDENT = 3, MAX_MARKS = 4 };

static const glyph_t MISSING = { FONT_BAD_BYTE, 6, "0,0 0,12 6,12 6,0 0,0" };

// A glyph with its accents, innermost first.
typedef struct {
    uint32_t bare; // the character without them
    const glyph_t *glyph;
    const mark_t *marks[MAX_MARKS];
    size_t mark_count;
    int left, advance; // from the pen to the glyph, and to the next letter
} letter_t;

typedef struct {
    display_list_t *list;
    point_t line_start;
    float unit;
    pen_t pen;
} text_line_t;

uint32_t font_next_character(const char **text)
{
    static const uint32_t SMALLEST[] = { 0, 0x80, 0x800, 0x10000 };
    const unsigned char *bytes = (const unsigned char *)*text;
    if (bytes[0] != 0) {
        ++*text;
    }
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) {
        return FONT_BAD_BYTE;
    }
    const int more = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = bytes[0] & (0x3fU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return FONT_BAD_BYTE;
        }
        character = character << 6 | (bytes[i] & 0x3fU);
        ++*text;
    }
    const bool surrogate = character >= 0xd800 && character < 0xe000;
    if (character < SMALLEST[more] || character > 0x10ffff || surrogate) {
        return FONT_BAD_BYTE;
    }
    return character;
}

// A carriage return, soft hyphen, zero-width space or joiner, variation selector or byte order
// mark.
static bool takes_no_room(uint32_t character)
{
    return character == '\r' || character == 0xad || (character >= 0x200b && character <= 0x200d) ||
           character == 0xfe0e || character == 0xfe0f || character == 0xfeff;
}

static letter_t decompose(uint32_t character)
{
    letter_t letter = { .glyph = glyph_find(character) };
    while (!letter.glyph) {
        const mark_t *mark = mark_take_off(&character);
        if (!mark) {
            return (letter_t){ .glyph = &MISSING };
        }
        memmove(letter.marks + 1, letter.marks, sizeof(const mark_t * [MAX_MARKS - 1]));
        letter.marks[0] = mark;
        letter.mark_count++;
        letter.glyph = glyph_find(character);
    }
    letter.bare = character;
    return letter;
}

static void make_room_for_marks(letter_t *letter)
{
    int overhang = 0, indent = 0;
    for (size_t i = 0; i < letter->mark_count; i++) {
        letter->marks[i] = mark_as_printed(letter->marks[i], letter->bare);
        const mark_place_t place = letter->marks[i]->place;
        const uint32_t shape = letter->glyph->code_point;
        if (place == MARK_ABOVE && (shape == 'i' || shape == 'j')) {
            letter->glyph = glyph_find(shape == 'i' ? U'ı' : U'ȷ');
        }
        if (place == MARK_BESIDE) {
            overhang = MARK_OVERHANG;
        }
        if (place == MARK_BEFORE) {
            indent = MARK_INDENT;
        }
    }
    const int margin = letter->mark_count > 0 && letter->glyph->width < MARKED_MIN_WIDTH;
    letter->left = indent + margin;
    letter->advance = letter->left + letter->glyph->width + margin + overhang + LETTER_GAP;
}

// Reads a character and the combining marks behind it. False at the end of the line.
static bool next_letter(const char **text, letter_t *letter)
{
    uint32_t character;
    do {
        if (**text == '\n' || !**text) {
            return false;
        }
        character = font_next_character(text);
    } while (takes_no_room(character) || mark_find(character));

    *letter = decompose(character);
    for (;;) {
        const char *ahead = *text;
        const mark_t *mark = mark_find(font_next_character(&ahead));
        if (!mark) {
            break;
        }
        *text = ahead;
        if (letter->mark_count < MAX_MARKS) {
            letter->marks[letter->mark_count++] = mark;
        }
    }
    make_room_for_marks(letter);
    return true;
}

// In grid units. Leaves `text` at the end of the line.
static float measure_line(const char **text)
{
    long width = 0;
    for (letter_t letter; next_letter(text, &letter);) {
        width += letter.advance;
    }
    return width > 0 ? (float)(width - LETTER_GAP) : 0;
}

// Draws strokes with their origin at a place on the line's grid. Returns their highest point,
// the rightmost if there are several.
static point_t draw_strokes(const text_line_t *target, const char *strokes, point_t origin)
{
    point_t last = { 0, 0 }, peak = origin;
    for (bool pen_down = false; *strokes;) {
        char *end;
        point_t grid = origin;
        grid.x += (float)strtol(strokes, &end, 10);
        grid.y += (float)strtol(end + 1, &end, 10);
        if (grid.y > peak.y || (grid.y == peak.y && grid.x > peak.x)) {
            peak = grid;
        }
        const point_t at = point_add(target->line_start, point_scale(grid, target->unit));
        if (pen_down) {
            display_list_add_line(target->list, last, at, target->pen);
        }
        last = at;
        pen_down = *end == ' ';
        strokes = end + (*end != 0);
    }
    return peak;
}

static void draw_letter(const text_line_t *target, const letter_t *letter, float pen_x)
{
    const float left = pen_x + (float)letter->left;
    const float middle = left + (float)letter->glyph->width / 2;
    const point_t peak = draw_strokes(target, letter->glyph->strokes, (point_t){ left, 0 });
    float above = (peak.y > GRID_LOWER_CASE_HEIGHT ? peak.y : GRID_LOWER_CASE_HEIGHT) + MARK_GAP;
    for (size_t i = 0; i < letter->mark_count; i++) {
        const mark_t *mark = letter->marks[i];
        point_t origin = { middle, 0 };
        if (mark->place == MARK_ABOVE) {
            origin.y = above;
            // Greek sets the tonos between the two dots.
            above += letter->bare == U'ι' || letter->bare == U'υ' ? 0 : MARK_PITCH;
        } else if (mark->place == MARK_BESIDE) {
            origin = (point_t){ peak.x + 1, peak.y + 1 };
        } else if (mark->place == MARK_BEFORE) {
            origin.x = left - MARK_GAP;
        }
        draw_strokes(target, mark->strokes, origin);
    }
}

float font_share_left(text_align_t align)
{
    static const float SHARES[] = { [ALIGN_LEFT] = 0, [ALIGN_CENTRE] = 0.5f, [ALIGN_RIGHT] = 1 };
    return SHARES[align];
}

void font_draw(display_list_t *list, const char *text, point_t anchor, text_style_t style)
{
    text_line_t target = { list, anchor, style.height / GRID_CAPITAL_HEIGHT, style.pen };
    const float share_left = font_share_left(style.align);
    for (;; text++) {
        const char *line = text;
        float pen_x = -share_left * measure_line(&text);
        for (letter_t letter; next_letter(&line, &letter);) {
            draw_letter(&target, &letter, pen_x);
            pen_x += (float)letter.advance;
        }
        target.line_start.y -= FONT_LINE_PITCH * style.height;
        if (*text == '\0') {
            return;
        }
    }
}

float font_width(const char *text, float height)
{
    float widest = 0;
    for (;; text++) {
        const float width = measure_line(&text);
        widest = width > widest ? width : widest;
        if (*text == '\0') {
            return widest * (height / GRID_CAPITAL_HEIGHT);
        }
    }
}

bool font_takes_room(uint32_t code_point)
{
    return !takes_no_room(code_point) && !mark_find(code_point);
}

bool font_has(uint32_t code_point)
{
    return code_point == '\n' || !font_takes_room(code_point) ||
           decompose(code_point).glyph != &MISSING;
}
