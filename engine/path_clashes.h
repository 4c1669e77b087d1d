// path_clashes.h: keeps a run from writing over a file that it reads, or writing one file twice.
#pragma once

#include "engine/engine_desc.h"

// Covers the sinks, the figures and a replay, under any spelling of their paths.
bool check_path_clashes(const engine_desc_t *desc, problem_t *problem);
