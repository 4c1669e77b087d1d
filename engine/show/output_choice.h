// output_choice.h: what --output, --out and --profile make of a show's outputs.
#pragma once

#include "engine/show/show_outputs.h"

// Applies the command line to a outputs that was built without errors, and leaves in its `note`
// what the user must hear of that. One output keeps its rig, region and limits for any --out.
// Several, unless --output chooses one, give way to an output that sees the whole canvas. Returns
// an exit status.
int show_outputs_choose(show_outputs_t *outputs, show_t *show, const options_t *options,
                        problem_t *problem);
