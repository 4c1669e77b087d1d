// loop.h: the beam thread. It draws the source for whichever pipeline is ready, until told to stop.
#pragma once

#include "base/thread.h"
#include "engine/pipeline.h"
#include "engine/stats.h"

// What the main thread shows while the beam runs.
typedef struct {
    double time_s, refresh_hz;
    float load;
    uint64_t underruns, dropped_segments;
    size_t devices_away;
    touch_layout_t touch;
} beam_status_t;

typedef struct {
    // Set before the thread starts.
    source_t source;
    pipeline_t *pipelines;
    size_t pipeline_count;
    bool live;
    bool independent; // a pipeline that fails is reported and left behind
    bool artwork;     // say how much of a drawing was lost to fit the rig
    interlock_t *interlock;
    stats_t *stats; // all but `render` is the beam thread's
    const atomic_bool *quit;

    atomic_bool finished;
    bool failed; // these two are valid once it has finished
    problem_t problem;

    mutex_t status_lock;
    beam_status_t status;
} beam_loop_t;

// The thread's function; `argument` is the loop. A failure or a quit blanks every live laser at
// once; after a natural end, closing the sink plays out what is queued.
void *beam_loop_run(void *argument);

beam_status_t beam_loop_status(beam_loop_t *loop);
