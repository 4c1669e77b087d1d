// document.h: an artist's file, rewritten where librsvg needs it, as one SVG for each picture.
#pragma once

#include "input/svg/helper/bitmaps.h"
#include "input/svg/helper/flip_book.h"
#include "input/svg/svg.h"

typedef struct {
    GPtrArray *pages; // each a GString
    GArray *frames;   // each a flip_frame_t; none for a still
    bitmaps_t bitmaps;
    tint_t page_tint;
    svg_losses_t losses;
} document_t;

// Free it whether or not this succeeds. The problem does not name the file. `limit_s` is for
// time_limit_renew.
bool document_read(document_t *document, bytes_t file, trace_mode_t trace, int limit_s,
                   problem_t *problem);
void document_free(document_t *document);
