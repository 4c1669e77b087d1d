// trace.h: turns a bitmap, or each frame of a film, into few smooth lines. It does no I/O.
//
// A bitmap becomes a raster, which is surveyed and cleaned. Flat artwork then gets a palette and
// regions, whose borders and pen lines are paths; a photograph's paths are its linked edges. Last,
// the paths are fitted with straight pieces.
#pragma once

#include "input/style.h"
#include "input/trace/bitmap.h"
#include "vector/display_list.h"

// A film's frame need not be larger than this on either side.
enum { TRACE_FILM_SIDE_PX = 640 };

typedef struct {
    trace_mode_t mode;
    bool is_film; // each bitmap follows the last, so lines that have not moved stay as they were
} trace_options_t;

typedef struct tracer tracer_t;

// NULL if memory runs out.
tracer_t *tracer_open(trace_options_t options);

// Accepts NULL.
void tracer_close(tracer_t *tracer);

// Adds the lines of a bitmap, in its pixels: (0, 0) is the lower left corner, and (width, height)
// the upper right. A blank bitmap adds none. Returns false if memory runs out.
bool tracer_trace(tracer_t *tracer, const bitmap_t *bitmap, display_list_t *list);
