// path_clashes.h: keeps a run from writing over a file that it reads, or writing one file twice.
#pragma once

#include "engine/engine_desc.h"

// Covers the sinks, the figures and a replay, under any spelling of their paths. Of a script's
// own files it knows those that are read by its first picture; `quit` gives up waiting for that.
bool check_path_clashes(const engine_desc_t *desc, const atomic_bool *quit, problem_t *problem);
