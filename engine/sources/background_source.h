// background_source.h: runs a source that may be slow, as a script may, on a thread of its own. The
// beam waits a moment for a source that has been prompt, and otherwise draws its last picture
// again. A laser goes dark if that picture is a second old. A source that cannot keep up runs slow.
#pragma once

#include "engine/sources/source.h"

// Makes `source` one that runs the old one in the background, and closes it in the end. `context`
// is the old source's own copy, whose `input` and `quit` are replaced. The source must take one
// input for each tick that falls due, and give only lists. A run that is not live is left as it is,
// and so is everything on failure.
bool background_source_wrap(source_t *source, source_context_t *context, problem_t *problem);
