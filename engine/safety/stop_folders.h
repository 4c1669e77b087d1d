// stop_folders.h: the folders in which `beamcade stop` and the running lasers find each other.
#pragma once

#include <limits.h>

#include "base/report.h"

typedef enum {
    STOP_FOLDER_STATE,   // under XDG_STATE_HOME; the only one that outlasts a reboot
    STOP_FOLDER_RUNTIME, // under XDG_RUNTIME_DIR
    STOP_FOLDER_TMP,     // for a service or a cron job that has no runtime folder
    STOP_FOLDER_COUNT
} stop_folder_t;

// The path of `name` in a folder; with "" it is the folder's own. With `create`, the folder is
// made. Fails if a runtime or temporary folder is missing, or if another user could write to it.
bool stop_folder_path(stop_folder_t folder, const char *name, bool create, char path[PATH_MAX],
                      problem_t *problem);
