// Linked into the sanitized programs, to keep a test's `beamcade stop` and `clear-stop` away from
// /tmp/beamcade-UID, where they would meet other tests' lasers and the user's own. A released
// program has no such setting, since it could hide a laser from a stop.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/safety/stop_folders.h"

// NOLINTBEGIN(clang-diagnostic-reserved-identifier): the linker's --wrap gives these names
bool __real_stop_folder_path(stop_folder_t folder, const char *name, bool create,
                             char path[PATH_MAX], problem_t *problem);

bool __wrap_stop_folder_path(stop_folder_t folder, const char *name, bool create,
                             char path[PATH_MAX], problem_t *problem)
{
    const char *own = getenv("TEST_STOP_FOLDER");
    if (folder != STOP_FOLDER_TMP || !own) {
        return __real_stop_folder_path(folder, name, create, path, problem);
    }
    if (create) {
        mkdir(own, 0700);
    }
    if (access(own, W_OK) != 0) {
        return FAIL(problem, "cannot open the folder %s", own);
    }
    snprintf(path, PATH_MAX, "%s/%s", own, name);
    return true;
}
// NOLINTEND(clang-diagnostic-reserved-identifier)
