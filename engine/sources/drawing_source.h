// drawing_source.h: artists' files and text as sources.
#pragma once

#include "engine/sources/source.h"
#include "input/drawing.h"
#include "input/style.h"

typedef struct {
    const char *path; // of a file or a folder, and must outlive the source; NULL to show `text`
    const char *text;
    style_t style;
    double fps;       // of an animation; 0 for the file's own timing, or else the usual rate
    bool raw;         // play an ILDA file's points as authored
    bool for_live;    // reduce a huge .vec file as in a live run, whatever the context says
    bool every_frame; // the lists are saved: one pass skips no frame, and a model keeps its edges
} drawing_desc_t;

// Loads the drawing before it returns. In a live run it then watches the file, and swaps in each
// new version that loads. Otherwise it has no thread. A film is read as it plays.
bool drawing_source_open(source_t *source, const drawing_desc_t *desc,
                         const source_context_t *context, problem_t *problem);
