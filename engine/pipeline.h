// pipeline.h: one planner and the sinks that it feeds. This is the only way to a sink, and for a
// laser it leads through the guard. Two devices never share a clock, so each has a pipeline to
// itself. An output's files and window are fed by its first pipeline.
#pragma once

#include "engine/failures.h"
#include "engine/output.h"
#include "engine/safety/interlock.h"
#include "engine/sources/source.h"
#include "vector/laser/guard.h"
#include "vector/plan/planner.h"

// A file or a window: it takes whatever comes, at the pace of something else.
typedef struct {
    sink_t sink;
    const char *text;   // its name, as the user wrote it
    bool skips_repeats; // takes each source frame once
    size_t pane;        // of a picture that outputs share
} unpaced_sink_t;

typedef struct {
    const output_t *output;
    rig_t rig; // the output's, until calibration changes it
    reporter_t reporter;
    planner_t planner;
    display_list_t part; // of a show's canvas: what this output draws
    beam_sample_t *planned, *guarded;
    uint64_t samples_sent, samples_wanted;
    // If not 0, its sinks all make pictures, and refreshes come this often however long they are.
    double steady_hz;
    uint64_t refreshes;
    double last_refresh_s, last_load; // of the plan that was sent last

    sink_t device; // ops is NULL if there is none
    const char *device_name;
    guard_t device_guard;
    interlock_t *interlock; // NULL unless the device is a laser
    size_t laser;           // its number there

    unpaced_sink_t unpaced[MAX_SINKS]; // the caller closes these
    size_t unpaced_count;
    guard_t unpaced_guard; // always armed: files and previews show what the laser would draw
} pipeline_t;

// With `seconds` 0 it never fills up. A pipeline is to be freed even if this fails.
bool pipeline_init(pipeline_t *pipeline, const output_t *output, double seconds,
                   reporter_t reporter, problem_t *problem);

// Close its device first.
void pipeline_free(pipeline_t *pipeline);

static inline double pipeline_time_s(const pipeline_t *pipeline)
{
    return (double)pipeline->samples_sent / pipeline->rig.rate_hz;
}

static inline bool pipeline_is_full(const pipeline_t *pipeline)
{
    return pipeline->samples_sent == pipeline->samples_wanted;
}

// Takes over a live device. A laser is put under the interlock, which no other device needs.
void pipeline_set_device(pipeline_t *pipeline, sink_t device, const char *name,
                         interlock_t *interlock);

// It must have a device.
device_summary_t pipeline_device_summary(const pipeline_t *pipeline);

// Harmless if there is none.
void pipeline_close_device(pipeline_t *pipeline, failures_t *failures);

// An output's own part of a show's canvas, in its rig's coordinates.
void pipeline_cut_out_part(const output_t *output, const display_list_t *whole,
                           display_list_t *part);

// Plans one refresh, or takes the picture's own samples.
bool pipeline_plan(pipeline_t *pipeline, const picture_t *picture, plan_t *plan,
                   problem_t *problem);

// Guards what pipeline_plan gave and sends it to every sink. `sent` gets the frame as
// pipeline_guard left it, which lasts until the next plan.
bool pipeline_send(pipeline_t *pipeline, const picture_t *picture, const plan_t *plan,
                   beam_frame_t *sent, problem_t *problem);

// The guard whose counts stand for the pipeline's: the device's only if nothing else is fed.
const guard_t *pipeline_guard(const pipeline_t *pipeline);

// Darkens a live laser at once.
void pipeline_blank(pipeline_t *pipeline);

// The same, unless a new frame would be let light just now.
void pipeline_blank_unless_armed(pipeline_t *pipeline);
