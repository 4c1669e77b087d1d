// drawing_source.h: artists' files, text and live streams as sources.
#pragma once

#include "app/sources/source.h"

typedef struct {
    const char *path; // .vec, .svg, .ild or .obj; NULL to show `text`
    const char *text;
    double fps; // of an animation; 0 for the format's usual rate
    bool raw;   // play an ILDA file's points as authored
} drawing_desc_t;

// Whether a path has the ending of a format that drawing_source_open reads.
bool drawing_format_known(const char *path);

// Loads the drawing before it returns. In a live run it then watches the file from a thread of its
// own, and swaps in each new version that loads.
bool drawing_source_open(source_t *source, const drawing_desc_t *desc,
                         const source_context_t *context, problem_t *problem);

typedef struct {
    int fd;
    double fps;       // into files, how fast the frames go by; 0 for one frame a refresh
    double timeout_s; // a laser goes dark when no frame has come for this long
} stream_desc_t;

// Reads .vec frames as they come. Live, the newest whole frame wins; otherwise every one is kept.
bool stream_source_open(source_t *source, const stream_desc_t *desc,
                        const source_context_t *context, problem_t *problem);
