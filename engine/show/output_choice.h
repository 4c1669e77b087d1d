// output_choice.h: what --output, --out and --profile make of a show's outputs.
#pragma once

#include "engine/show/show_outputs.h"

// Applies a request to outputs that were built without errors, and leaves in their `note` what the
// user must hear of that. One output keeps its rig, region and limits for any sink, and so do
// several that share a picture. For other sinks, or with a profile, several give way to an output
// that sees the whole canvas, unless `name` chooses one.
result_t show_outputs_choose(show_outputs_t *outputs, show_t *show, const char *name,
                             const output_request_t *request, problem_t *problem);
