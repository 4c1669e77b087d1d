// script_source.h: a script as a drawing, with no cabinet round it.
#pragma once

#include "engine/sources/script_options.h"
#include "engine/sources/source.h"

// One pass of a script that has no music file lasts this long.
enum { SCRIPT_PASS_S = 10 };

typedef struct {
    const char *path;
    uint64_t seed;
    const script_options_t *options; // may be NULL
    double idle_s; // someone who has used its controls is its visitor for this long
} script_desc_t;

// Fails only if the script or its music cannot be read. It starts with the first picture, and in a
// live run again whenever it is saved. There an error is a picture's `error`; elsewhere it fails
// the drawing.
bool script_source_open(source_t *source, const script_desc_t *desc,
                        const source_context_t *context, problem_t *problem);
