// path_clashes.h: keeps a run from writing over a file that it reads, or writing one file twice.
#pragma once

#include "engine/run.h"

// Covers --out, --stats and --record, under any spelling of their paths.
bool check_path_clashes(const run_desc_t *desc, problem_t *problem);
