// messages.h: what installed_fonts.c and the program beamcade-text say to each other.
#pragma once

#include "base/child.h"
#include "input/text/installed_fonts.h"

// Processor time, with room for a Raspberry Pi and for fontconfig's first look at the fonts.
enum { TEXT_LIMIT_S = 30 };

typedef struct {
    style_t style;
    char text[TEXT_MAX_BYTES + 1];
} text_request_t;

// The segments follow.
typedef struct {
    fonts_result_t result;
    problem_t problem;
    lacking_t lacking;
    size_t segment_count;
} text_answer_t;

static const helper_t TEXT_HELPER = {
    .name = "beamcade-text",
    .layout_bytes = sizeof(text_request_t) + sizeof(text_answer_t) + sizeof(segment_t),
};
