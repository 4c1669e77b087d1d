// vec.h: reading .vec, the display list as text.
#pragma once

#include "input/animation.h"
#include "input/line_reader.h"

enum { VEC_MAX_MEGABYTES = 256, VEC_MAX_FRAME_SEGMENTS = 1000000 };

// Fills a zeroed animation with one frame or more, or fails and leaves it zeroed. `name` is
// for messages. The text need not end with a NUL.
bool vec_parse(bytes_t text, const char *name, animation_t *animation, problem_t *problem);

// Reads text that comes in pieces. A zeroed reader is ready.
typedef struct {
    display_list_t frame; // whole from VEC_FRAME until the next call; the caller may change it
    line_reader_t lines;
    priority_t priority; // of the segments to come in this frame
    bool delivered, spoiled;
} vec_reader_t;

typedef enum {
    VEC_HUNGRY, // the input is used up
    VEC_FRAME,
    VEC_BAD_LINE, // the problem says why. Reading on skips the rest of this frame
} vec_event_t;

// Takes bytes from the front of `input` until something happens. `last`: no input will follow.
vec_event_t vec_reader_next(vec_reader_t *reader, bytes_t *input, bool last, const char *name,
                            problem_t *problem);

// After VEC_HUNGRY: whether it holds good segments of a frame that has not ended.
bool vec_reader_is_in_frame(const vec_reader_t *reader);

// Leaves it zeroed.
void vec_reader_free(vec_reader_t *reader);
