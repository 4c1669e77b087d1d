// pipeline.h: one planner and the sinks that it feeds. This is the only way to a sink, and for a
// laser it leads through the guard. Each live device keeps its own time, so each has a pipeline to
// itself; files and the window ride along with their output's first.
#pragma once

#include "engine/output.h"
#include "engine/safety/interlock.h"
#include "engine/sources/source.h"
#include "vector/laser/guard.h"
#include "vector/plan/planner.h"

typedef struct {
    sink_t sink;
    bool skips_repeats; // takes each source frame once
} rider_t;

typedef struct {
    const output_t *output;
    rig_t rig; // the output's, until calibration changes it
    reporter_t reporter;
    planner_t planner;
    display_list_t framed;
    beam_sample_t *planned, *guarded;
    uint64_t samples_sent, samples_wanted;

    sink_t device; // ops is NULL if there is none
    guard_t device_guard;
    interlock_t *interlock; // NULL unless the device is a laser
    size_t laser;           // its number there

    rider_t sinks[MAX_SINKS];
    size_t sink_count;
    guard_t sink_guard; // always armed: files and previews show what the laser would draw
} pipeline_t;

// With `seconds` 0 it never fills up. A pipeline may be closed even if this fails.
bool pipeline_init(pipeline_t *pipeline, const output_t *output, double seconds,
                   reporter_t reporter, problem_t *problem);

static inline double pipeline_time_s(const pipeline_t *pipeline)
{
    return (double)pipeline->samples_sent / pipeline->rig.rate_hz;
}

static inline bool pipeline_is_full(const pipeline_t *pipeline)
{
    return pipeline->samples_sent == pipeline->samples_wanted;
}

// Takes over a live device. A laser is put under the interlock, which no other device needs.
void pipeline_set_device(pipeline_t *pipeline, sink_t device, const char *spec,
                         interlock_t *interlock);

// Plans one refresh, or takes the picture's own samples.
bool pipeline_plan(pipeline_t *pipeline, const picture_t *picture, plan_t *plan,
                   problem_t *problem);

// Guards what pipeline_plan gave and sends it to every sink.
bool pipeline_send(pipeline_t *pipeline, const picture_t *picture, const plan_t *plan,
                   problem_t *problem);

// Darkens a live laser at once.
void pipeline_blank(pipeline_t *pipeline);

// Each closes all of its sinks, and gives the first failure. The second also frees the pipeline.
bool pipeline_close_device(pipeline_t *pipeline, problem_t *problem);
bool pipeline_close(pipeline_t *pipeline, problem_t *problem);
