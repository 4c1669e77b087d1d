// stream_source.h: .vec frames from a pipe, as a source.
#pragma once

#include "engine/sources/source.h"

typedef struct {
    int fd;
    double fps;       // frames go by no faster than this; 0 for up to one a refresh
    double timeout_s; // a live laser goes dark when no frame has come for this long
    bool for_live;    // reduce heavy frames as in a live run, whatever the context says
} stream_source_desc_t;

// Live, a thread reads as fast as the writer writes, and the beam takes the newest whole frame.
// Otherwise the beam reads each frame when it needs it, and every one is kept.
bool stream_source_open(source_t *source, const stream_source_desc_t *desc,
                        const source_context_t *context, problem_t *problem);
