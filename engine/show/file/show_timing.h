// show_timing.h: when a show's items and layers start and end, where the file has not said.
#pragma once

#include "engine/show/file/show.h"

#define TIMING_NOT_GIVEN                                                                           \
    ((timing_t){ .duration_us = NOT_GIVEN, .fade_in_us = NOT_GIVEN, .fade_out_us = NOT_GIVEN })

// Gives each item what it lacks from [show]. Call it once, when the file has been read.
void show_inherit_timing(show_t *show);

// Sets the durations that are open, shortens the fades that would not fit, and lays the items end
// to end. `film_lengths_us` goes by layer, with 0 for what is no film. Call it once, before
// playing.
void show_settle_timing(show_t *show, const int64_t *film_lengths_us);
