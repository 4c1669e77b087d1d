// signal_source.h: X-Y audio, from a file or a live input, as a source of ready-made samples.
#pragma once

#include "engine/sources/source.h"
#include "input/xy_channels.h"

// `name` is a file that libsndfile reads, or audio[:DEVICE]. Gives its own rate, which the rig
// takes on unless the user chose one, so that the samples go out unchanged.
bool signal_source_rate(const char *name, uint32_t *rate_hz, problem_t *problem);

typedef struct {
    const char *name;
    xy_layout_t layout; // with no channels for the usual one
} signal_desc_t;

bool signal_source_open(source_t *source, const signal_desc_t *desc,
                        const source_context_t *context, problem_t *problem);
