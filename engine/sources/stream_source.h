// stream_source.h: frames that another program sends, through a pipe or to a TCP port, as a source.
#pragma once

#include "engine/sources/source.h"
#include "engine/sources/stream_port.h"

// Blender sends only when its scene changes, so a laser waits longer for it.
enum { BLENDER_USUAL_TIMEOUT_S = 60 };

typedef struct {
    const stream_port_t *port; // where to listen, which opening copies; NULL to read .vec from `fd`
    int fd;
    double fps; // frames go by no faster than this; 0 for up to one a refresh

    // A live laser goes dark when no frame has come for this long, and a run into files waits this
    // long for a sender to come back. 0 gives the usual times.
    double timeout_s;
    const char *timeout_name; // for messages: what sets it; NULL for "--timeout"

    bool for_live; // reduce heavy frames as in a live run, whatever the context says
} stream_source_desc_t;

// Fails if the port cannot be had. Otherwise it reports where it listens, until it is closed.
//
// Live, a thread reads as fast as the sender sends, whether or not anything is drawn, and `draw`
// appends the newest whole frame, or nothing before the first. It may be left uncalled for any
// time, and its `time_s` may start again.
//
// Otherwise `draw` waits for each frame when it needs it, and every one is kept.
bool stream_source_open(source_t *source, const stream_source_desc_t *desc,
                        const source_context_t *context, problem_t *problem);
