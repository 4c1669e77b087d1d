// svg.h: SVG as line art. The program beamcade-svg, in helper/, does the work.
#pragma once

#include "base/whole_file.h"
#include "input/animation.h"
#include "input/findings.h"

enum { SVG_MAX_MEGABYTES = 16 }; // also once it is unpacked

typedef struct {
    float share_thinned; // of the shapes: those left out unseen because the file has too many
    findings_t findings;
} svg_losses_t;

// Fills a zeroed animation with one frame, not yet fitted. The helper is a process of its own
// with a time limit, so that no file can hang, crash or bloat a running show.
bool svg_parse(bytes_t bytes, const char *name, animation_t *animation, svg_losses_t *losses,
               problem_t *problem);
