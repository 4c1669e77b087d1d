// pull_sink.h: a live device that is the calling program itself. It holds one frame, and is hungry
// when all of that has been read.
#pragma once

#include "output/sink_kinds.h"

// It is not in the table, since no --out can name it.
extern const sink_kind_t PULL_SINK_KIND;

// Moves up to `count` samples out of the sink, and returns how many.
size_t pull_sink_read(const sink_t *sink, beam_sample_t *samples, size_t count);
