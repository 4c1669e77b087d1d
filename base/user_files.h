// user_files.h: where the user's own files live, by the XDG rules.
#pragma once

#include <limits.h>

#include "base/report.h"

typedef enum {
    USER_CONFIG, // profiles and keys
    USER_DATA,   // scores
    USER_STATE,  // the emergency stop
} user_folder_t;

// The path of `name`, which may hold slashes, in beamcade's part of a folder. With `create`, makes
// the folders that lead to it.
bool user_file_path(user_folder_t folder, const char *name, bool create, char path[PATH_MAX],
                    problem_t *problem);
