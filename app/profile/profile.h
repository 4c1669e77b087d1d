// profile.h: reads, changes and saves the INI files that describe rigs.
#pragma once

#include <stdio.h>

#include "vector/report.h"
#include "vector/rig.h"

// `name` is a file if it holds a slash or ends in .ini; otherwise a shipped or a saved profile.
bool profile_load(rig_t *rig, const char *name, problem_t *problem);

// Sets one key. `refresh` sets both ends of the refresh range.
bool profile_set(rig_t *rig, const char *key, const char *value, problem_t *problem);

// Checks what no single key can. Call it after the last change.
bool profile_check(const rig_t *rig, problem_t *problem);
