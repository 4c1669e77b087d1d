// stage_options.h: what --output, --out and --profile make of a show's stations.
#pragma once

#include "app/show/stage.h"

// Applies the command line to a stage that was built without mistakes, and leaves in its `note`
// what the user must hear of that. One output keeps its rig, region and limits for any --out.
// Several, unless --output chooses one, give way to a station that sees the whole canvas. Returns
// an exit status.
int stage_apply_options(stage_t *stage, show_t *show, const options_t *options, problem_t *problem);
