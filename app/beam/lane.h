// lane.h: one planner and the sinks that it feeds. This is the only way to a sink, and for a laser
// it leads through the guard. Each live device keeps its own time, so each has a lane to itself;
// files and the window ride along with their station's first.
#pragma once

#include "app/beam/outputs.h"
#include "app/safety/interlock.h"
#include "app/sources/source.h"
#include "vector/laser/guard.h"
#include "vector/plan/planner.h"

typedef struct {
    sink_t sink;
    bool skips_repeats; // takes each source frame once
} rider_t;

typedef struct {
    const station_t *station;
    rig_t rig; // the station's, until calibration changes it
    reporter_t reporter;
    planner_t planner;
    display_list_t framed;
    beam_sample_t *planned, *guarded;
    uint64_t samples_sent, samples_wanted;

    sink_t device; // ops is NULL if there is none
    guard_t device_guard;
    interlock_t *interlock; // NULL unless the device is a laser
    size_t laser;           // its number there

    rider_t riders[MAX_OUTPUTS];
    size_t rider_count;
    guard_t rider_guard; // always armed: files and previews show what the laser would draw
} lane_t;

// With `seconds` 0 it never fills up. A lane may be closed even if this fails.
bool lane_init(lane_t *lane, const station_t *station, double seconds, reporter_t reporter,
               problem_t *problem);

static inline double lane_time_s(const lane_t *lane)
{
    return (double)lane->samples_sent / lane->rig.rate_hz;
}

static inline bool lane_is_full(const lane_t *lane)
{
    return lane->samples_sent == lane->samples_wanted;
}

// Takes over a live device. A laser is put under the interlock, which no other device needs.
void lane_set_device(lane_t *lane, sink_t device, const char *spec, interlock_t *interlock);

// Plans one refresh, or takes the picture's own samples.
bool lane_plan(lane_t *lane, const picture_t *picture, plan_t *plan, problem_t *problem);

// Guards what lane_plan gave and sends it to every sink.
bool lane_send(lane_t *lane, const picture_t *picture, const plan_t *plan, problem_t *problem);

// Darkens a live laser at once.
void lane_blank(lane_t *lane);

// Each closes all of its sinks, and gives the first failure. The second also frees the lane.
bool lane_close_device(lane_t *lane, problem_t *problem);
bool lane_close(lane_t *lane, problem_t *problem);
