// show_outputs.h: the outputs of a show, each with its rig and its part of the canvas.
#pragma once

#include "engine/show/file/show_file.h"

// The outputs point into this struct and the show, so neither may move.
typedef struct {
    output_t items[MAX_OUTPUTS];
    transform_t from_canvas[MAX_OUTPUTS];
    size_t count;
    problem_t note;          // what the command line made of the outputs, for the user; often empty
    bool sets_default_aside; // --profile drives a show's own sink in place of the calibrated laser
} show_outputs_t;

// Loads the profiles of the show's own outputs. `profile` is for those that name none; it may be
// NULL.
void show_outputs_build(show_outputs_t *outputs, show_t *show, const char *profile,
                        line_errors_t *errors);

// Loads an output's rig, and adds the profile's files to the show's inputs. With a NULL `name` it
// is the default for the output's sinks.
bool show_outputs_load_profile(output_t *output, show_t *show, const char *name,
                               problem_t *problem);

// The same, and then sets the keys of the show's output.
bool show_outputs_set_rig(output_t *output, show_t *show, const output_section_t *section,
                          const char *profile, problem_t *problem);

// Gives an output its part of the canvas.
void show_outputs_frame(show_outputs_t *outputs, size_t index, box_t region);

// Tells of each calibrated default that is used or set aside, and then the note.
void show_outputs_report(const show_outputs_t *outputs, const reporter_t *reporter);

// The rig that can draw most. Drawings are loaded for it, and each planner simplifies further.
const rig_t *show_outputs_finest_rig(const show_outputs_t *outputs);
