// svg.h: SVG as line art. The program beamcade-svg, in helper/, does the work.
#pragma once

#include "base/whole_file.h"
#include "input/animation.h"
#include "input/findings.h"
#include "input/style.h"

enum { SVG_MAX_MEGABYTES = 16 }; // also once it is unpacked
enum { SVG_MOST_SECONDS = 120 }; // of processor time, for all its frames and bitmaps

typedef struct {
    float share_thinned; // of the shapes: those left out unseen because the file has too many
    bool has_bitmaps;    // that were traced
    findings_t findings;
} svg_losses_t;

// Fills a zeroed animation with one frame, or a flip book's, in the file's own units from the top
// left corner of its page, with y up. The helper is a process of its own with a time limit, so
// that no file can hang, crash or bloat a running show.
bool svg_parse(bytes_t bytes, const char *name, trace_mode_t trace, animation_t *animation,
               svg_losses_t *losses, problem_t *problem);
