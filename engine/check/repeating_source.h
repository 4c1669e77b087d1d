// repeating_source.h: plays a source once, and then repeats its start if it was too short to judge.
#pragma once

#include "engine/sources/source.h"

// Set the first three; the rest start at zero.
typedef struct {
    source_desc_t inner;
    double least_s;
    uint64_t least_refreshes;

    // What the one pass came to.
    uint64_t source_frames;
    double pass_s;

    source_t source;
    bool passed;
    uint64_t refreshes;
    picture_t *start; // copies of the refreshes of the first `least_s`, with samples of their own
    size_t start_count, start_capacity, next;
} repeating_source_t;

// `self` must outlive the source.
source_desc_t repeating_source_describe(repeating_source_t *self);
