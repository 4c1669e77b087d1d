// style.h: the user's choices of how a file or text becomes lines. The command line, a show's items
// and beam.load all set them by the names in one table.
#pragma once

#include <stddef.h>

#include "base/report.h"
#include "vector/font.h"

typedef enum { LINES_BEST, LINES_ALL, LINES_VISIBLE, LINES_OUTLINE } lines_t;
typedef enum { UP_Y, UP_X, UP_Z, UP_MINUS_Y, UP_MINUS_X, UP_MINUS_Z } up_axis_t;
typedef enum { TRACE_BEST, TRACE_OUTLINE, TRACE_CENTRE } trace_mode_t;

typedef enum {
    STYLE_LINES,
    STYLE_VIEW,
    STYLE_UP,
    STYLE_TURN,
    STYLE_TRACE,
    STYLE_FONT,
    STYLE_ALIGN,
    STYLE_WRAP,
    STYLE_KEY_COUNT
} style_key_t;

// What a piece is made from. Each is a bit, since a folder or an SVG may hold several.
enum { MADE_OF_MODEL = 1, MADE_OF_BITMAP = 2, MADE_OF_TEXT = 4 };

enum { STYLE_FONT_MAX_BYTES = 127 };

// A zeroed one has nothing chosen. It has no pointers, so it may be sent through a pipe.
typedef struct {
    unsigned given; // a bit for each style_key_t
    lines_t lines;
    float yaw_deg, pitch_deg;
    up_axis_t up;
    float turn_deg_per_s;
    trace_mode_t trace;
    text_align_t align;
    unsigned wrap_characters;
    char font[STYLE_FONT_MAX_BYTES + 1];
} style_t;

const char *style_key_name(style_key_t key);
bool style_key_find(const char *name, style_key_t *key);

static inline bool style_has(const style_t *style, style_key_t key)
{
    return style->given & 1U << key;
}

// The problem names the value and the cause; the caller adds the key and the place.
bool style_set(style_t *style, style_key_t key, const char *value, problem_t *problem);
bool style_set_named(style_t *style, const char *name, const char *value, problem_t *problem);

bool style_equal(const style_t *a, const style_t *b);

// Fails if a choice would have no effect on the piece `name`.
bool style_suits(const style_t *style, unsigned made_of, const char *name, problem_t *problem);
