// saved.h: the user's own profiles, and which of them is the default.
#pragma once

#include <limits.h>
#include <stdio.h>

#include "base/report.h"
#include "engine/profile/origin.h"
#include "vector/rig.h"

// Fails unless `name` is letters, digits, dashes and underscores.
bool saved_profile_path(const char *name, bool create, char path[PATH_MAX], problem_t *problem);

// Where profile_save puts `name`. With `create`, makes the folder of the user's profiles.
bool profile_save_path(const char *name, bool create, char path[PATH_MAX], problem_t *problem);

// Whether a profile called `name`, or the file `name`, could be saved. Shipped names are refused.
bool profile_can_save(const char *name, problem_t *problem);

// Prints every key that bears on the rig's kind. Axes that are alike get their joint key.
void profile_print(FILE *out, const rig_t *rig);

// Writes the rig only if it reads back the same, and keeps a file that it replaces as .bak.
// With `as_default`, later runs that need a rig of this kind and name none get this one.
bool profile_save(const rig_t *rig, const char *name, bool as_default, const reporter_t *reporter,
                  problem_t *problem);

// Whether the user has a calibrated default for this kind of rig.
bool profile_has_default(rig_kind_t kind);

// The name of the profile to use for a kind of rig when none is given.
const char *profile_default_name(rig_kind_t kind);

// Loads the profile `name` or, if that is NULL, the default for `kind`.
bool profile_load_or_default(rig_t *rig, profile_origin_t *origin, const char *name,
                             rig_kind_t kind, problem_t *problem);
