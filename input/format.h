// format.h: what a format of drawing has to supply, and the help that it gets. The table of formats
// is in formats.c.
#pragma once

#include "base/whole_file.h"
#include "input/drawing.h"
#include "input/trace/trace.h"

enum { FORMAT_MAX_ENDINGS = 16 };

typedef struct {
    bytes_t bytes;
    const char *path; // for messages
    const drawing_options_t *options;
    tracer_t *tracer; // for a frame of a folder: the one that traced the frames before it
} drawing_file_t;

typedef struct {
    const char *endings[FORMAT_MAX_ENDINGS]; // such as ".svg"; messages name the first
    size_t max_megabytes;                    // 0 if it gets no bytes, and reads the file itself
    unsigned made_of;  // what it may hold, and so which of the style's keys it obeys
    bool can_be_raw;   // it obeys the option `raw`
    bool is_framed;    // its coordinates are the screen's, so it is not fitted
    bool is_for_beams; // its authors know that a line drawn twice is brighter, so both are kept
    // Fills a zeroed drawing's model, or its animation in the file's own units. The caller fits and
    // reduces the frames, and frees the drawing if this fails. A failure for lack of anything to
    // draw leaves FINDING_EMPTY among the findings.
    bool (*load)(drawing_t *drawing, const drawing_file_t *file, problem_t *problem);
} drawing_format_t;

// Its frames, or 1 for a model.
size_t drawing_picture_count(const drawing_t *drawing);

// These two fail only if memory runs out.

// Notes what loading took from a frame, or with `frame` 0 from a model.
bool drawing_note_reduction(drawing_t *drawing, size_t frame, reduction_t reduction,
                            problem_t *problem);

// Cuts each frame down to `budget` segments.
bool drawing_reduce(drawing_t *drawing, size_t budget, problem_t *problem);
