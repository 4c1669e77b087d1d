// curve_text.h: curves as a show file writes them. Each problem gives the cause alone.
//
//     VALUE
//     VALUE at TIME [EASE], VALUE at TIME [EASE], ... [, repeat]
//     VALUE to VALUE every TIME
//     VALUE to VALUE with music|bass|middle|treble
#pragma once

#include "base/report.h"
#include "engine/show/curve.h"

typedef enum { VALUE_NUMBER, VALUE_POSITION, VALUE_COLOUR } value_kind_t;

typedef struct {
    value_kind_t kind;
    double low, high; // of a number
} value_form_t;

// Fills a zeroed curve, or adds more keyframes to one that has some. The curve is to be freed even
// if this fails.
bool curve_parse(curve_t *curve, const char *text, value_form_t form, problem_t *problem);

// Whether more keyframes may follow, and the text is some.
bool curve_goes_on(const curve_t *curve, const char *text);

// Whether the text has the words of a value that moves.
bool curve_text_moves(const char *text);

bool ease_parse(const char *text, ease_t *ease, problem_t *problem);
