// stage.h: the stations of a show, each with its rig and its part of the canvas.
#pragma once

#include "app/show/show.h"

// The stations point into the stage and the show, so neither may move.
typedef struct {
    station_t stations[MAX_STATIONS];
    transform_t framings[MAX_STATIONS];
    size_t count;
    box_t canvas;            // holds every region
    problem_t note;          // what the command line made of the outputs, for the user; often empty
    bool sets_default_aside; // --profile drives a show's own sink in place of the calibrated laser
} stage_t;

// Loads the profiles of the show's own outputs. `profile` is for those that name none; it may be
// NULL.
void stage_build(stage_t *stage, show_t *show, const char *profile, mistakes_t *mistakes);

// Loads a station's rig, and adds the profile's files to the show's inputs. With a NULL `name` it
// is the default for the station's sinks.
bool stage_load_profile(station_t *station, show_t *show, const char *name, problem_t *problem);

// The same, and then sets the keys of the show's output.
bool stage_set_rig(station_t *station, show_t *show, const show_output_t *output,
                   const char *profile, problem_t *problem);

// Gives a station its part of the canvas.
void stage_frame(stage_t *stage, size_t index, box_t region);

// Tells of each calibrated default that is used or set aside, and then the note.
void stage_report(const stage_t *stage, const reporter_t *reporter);

// The rig that can draw most. Drawings are loaded for it, and each planner simplifies further.
const rig_t *stage_finest_rig(const stage_t *stage);
