// guide.h: the source that leads a person through the calibration steps, and saves the result.
#pragma once

#include "engine/calibrate/target.h"
#include "engine/sources/source.h"

typedef struct {
    const target_t *target; // must outlive the source; only a live run needs it
    bool as_default;
    const char *first_step; // NULL for the very first
} guide_desc_t;

// With one_pass it draws each step once and saves nothing.
bool guide_open(source_t *source, const guide_desc_t *desc, const source_context_t *context,
                problem_t *problem);
