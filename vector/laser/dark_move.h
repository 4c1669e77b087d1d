// dark_move.h: how a sink moves a laser's mirrors when one frame does not follow on from the last.
// The guard does not see these moves, so they keep within `max_range` and well inside the scanners'
// limits. Safe in an audio callback.
#pragma once

#include "vector/rig.h"

// A straight run in which the step from sample to sample falls evenly to nothing.
typedef struct {
    point_t from, step;
    size_t length;
} ramp_t;

// The mirrors brake, travel from rest to rest, settle and take a run-up. Lengths count samples.
typedef struct {
    ramp_t brake, run_up; // the second is played backwards
    size_t travel_length, settle_length;
    size_t length; // of the whole move; at least 1
    float range;
} dark_move_t;

// Stops mirrors that have just been sent to `at`, by `step`.
dark_move_t dark_move_stop(const rig_t *rig, point_t at, point_t step);

// Stops them likewise, and leads them to where `start` and then `next` can follow.
dark_move_t dark_move_to(const rig_t *rig, point_t at, point_t step, point_t start, point_t next);

// `index` is below the move's length.
point_t dark_move_point(const dark_move_t *move, size_t index);
