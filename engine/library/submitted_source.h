// submitted_source.h: the lists that a program submits, as a source.
#pragma once

#include "engine/beamcade.h"
#include "engine/sources/list_feed.h"

// A zeroed one may be freed.
typedef struct {
    double timeout_s;
    list_feed_t feed;
    display_list_t list;       // the submitting thread's
    _Atomic double taken_at_s; // the signal time at which the beam took the last list, or infinity
} submitted_source_t;

// `self` must outlive the engine.
source_desc_t submitted_source_describe(submitted_source_t *self, double timeout_s);
void submitted_source_free(submitted_source_t *self);

// Checks the lines, and makes them the newest picture. On failure the old one stays.
bool submitted_source_send(submitted_source_t *self, const beamcade_line_t *lines, size_t count,
                           problem_t *problem);
