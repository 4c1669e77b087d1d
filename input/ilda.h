// ilda.h: reading ILDA image files, formats 0 to 5, as real programs write them.
#pragma once

#include <stdint.h>

#include "base/whole_file.h"
#include "input/animation.h"

enum { ILDA_MAX_MEGABYTES = 64 };

// Points a second, where neither the file nor the rig tells.
enum { ILDA_USUAL_RATE_HZ = 30000 };

// A zeroed one is the usual.
typedef struct {
    // Gives one segment for every point: the move that arrives at it, black if it is blanked.
    // Otherwise there are the lit moves alone, and a point that is lit and goes nowhere is a dot.
    bool all_moves;
    uint32_t rate_hz; // of beamcade's own frames, if their name is a number and not their rate
} ilda_options_t;

// Fills a zeroed animation with one frame or more, or fails and leaves it zeroed. The coordinates
// are the author's, with full scale as 1, and depth is dropped. Frames that beamcade wrote are
// recordings of the beam, and each lasts for as long as its points did.
bool ilda_parse(bytes_t bytes, const char *name, ilda_options_t options, animation_t *animation,
                problem_t *problem);
