// profile.h: reads and changes the INI files that describe rigs.
#pragma once

#include "base/report.h"
#include "engine/profile/origin.h"
#include "vector/rig.h"

// Whether a profile's name is a file's: it holds a slash or ends in .ini.
bool profile_is_path(const char *name);

// The text of a shipped profile, or NULL.
const char *profile_shipped(const char *name);

// `name` is a file, a shipped profile or a saved one.
bool profile_load(rig_t *rig, const char *name, problem_t *problem);

// The same, and starts `origin` afresh with the files that were read and the keys that they gave.
bool profile_load_with_origin(rig_t *rig, profile_origin_t *origin, const char *name,
                              problem_t *problem);

// Reads a profile from memory. `path` is for messages and for finding a base beside it.
bool profile_parse(rig_t *rig, const char *path, const char *text, size_t size, problem_t *problem);

// Whether profile_set knows a key of that name.
bool profile_can_set(const char *key);

// Sets one key. `refresh` sets both ends of the refresh range, and a joint key both axes.
bool profile_set(rig_t *rig, const char *key, const char *value, problem_t *problem);

// The same, and notes in `origin` that the key was given directly.
bool profile_set_with_origin(rig_t *rig, profile_origin_t *origin, const char *key,
                             const char *value, problem_t *problem);

// Checks what no single key can. Call it after the last change.
bool profile_check(const rig_t *rig, problem_t *problem);
