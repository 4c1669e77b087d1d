// svg.h: SVG as line art. librsvg draws the file with cairo, whose own SVG output has nothing but
// plain paths; those are read back (scene.h), and their visible outlines traced (outline.h).
#pragma once

#include "input/animation.h"
#include "input/whole_file.h"

enum { SVG_MAX_MEGABYTES = 16 };

// Fills a zeroed animation with one frame, not yet fitted. `share_thinned` is the share of the
// shapes that were left out unseen because the file has too many. The work is done by a child
// process with a time limit, so that no file can hang, crash or bloat a running show.
bool svg_parse(bytes_t bytes, const char *name, animation_t *animation, float *share_thinned,
               problem_t *problem);
