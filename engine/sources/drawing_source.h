// drawing_source.h: artists' files and text as sources.
#pragma once

#include "engine/sources/source.h"
#include "input/drawing.h"

typedef struct {
    const char *path; // .vec, .svg, .ild or .obj; NULL to show `text`
    const char *text;
    double fps;       // of an animation; 0 for the file's own timing, or else the usual rate
    bool raw;         // play an ILDA file's points as authored
    bool for_live;    // reduce a huge .vec file as in a live run, whatever the context says
    bool every_frame; // one pass of a recording skips no frame, even if it then takes longer
} drawing_desc_t;

// Loads the drawing before it returns. In a live run it then watches the file from a thread of its
// own, and swaps in each new version that loads. Otherwise it has no thread, may be opened and
// closed on any thread, and draws without I/O; unless one_pass or raw, the picture then depends on
// the time alone, which may go back.
bool drawing_source_open(source_t *source, const drawing_desc_t *desc,
                         const source_context_t *context, problem_t *problem);

// Replaces the `fps` that it was opened with, so that one load can be shown at several speeds.
void drawing_source_set_fps(const source_t *source, double fps);
