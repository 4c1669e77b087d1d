// stage.h: the stations of a show, each with its rig and its part of the canvas.
#pragma once

#include "app/show/show.h"

// The stations point into the stage and the show, so neither may move.
typedef struct {
    station_t stations[MAX_STATIONS];
    transform_t framings[MAX_STATIONS];
    size_t count;
    box_t canvas; // holds every region
} stage_t;

// Loads the profiles of the show's own outputs. `profile` is for those that name none; it may be
// NULL.
void stage_build(stage_t *stage, show_t *show, const char *profile, mistakes_t *mistakes);

// Applies the command line: --out, or a show without outputs, gives one station that sees the whole
// canvas. Returns an exit status.
int stage_apply_options(stage_t *stage, const options_t *options, problem_t *problem);

// The rig that can draw most. Drawings are loaded for it, and each planner simplifies further.
const rig_t *stage_finest_rig(const stage_t *stage);
