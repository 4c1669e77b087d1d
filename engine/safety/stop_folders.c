#include "engine/safety/stop_folders.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_info.h"
#include "base/file_system.h"
#include "base/process.h"
#include "base/user_files.h"

static void name_folder(stop_folder_t folder, char path[PATH_MAX])
{
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    const unsigned user = process_user_id();
    if (folder == STOP_FOLDER_TMP) {
        snprintf(path, PATH_MAX, "/tmp/beamcade-%u", user);
    } else if (runtime && runtime[0] == '/') {
        snprintf(path, PATH_MAX, "%s/beamcade", runtime);
    } else {
        // Where a login puts it; `su` and cron leave the variable out.
        snprintf(path, PATH_MAX, "/run/user/%u/beamcade", user);
    }
}

bool stop_folder_path(stop_folder_t folder, const char *name, bool create, char path[PATH_MAX],
                      problem_t *problem)
{
    if (folder == STOP_FOLDER_STATE) {
        return user_file_path(USER_STATE, name, create, path, problem);
    }
    char base[PATH_MAX];
    name_folder(folder, base);
    if (create && !folder_create(base)) {
        return FAIL(problem, "cannot make the folder %s: %s", base, strerror(errno));
    }
    const file_info_t info = file_info_of_link(base);
    if (!file_info_exists(info)) {
        return FAIL(problem, "cannot open the folder %s: %s", base, strerror(errno));
    }
    if (info.kind != FILE_FOLDER || !info.is_private) {
        return FAIL(problem, "%s is not a private folder of this user", base);
    }
    if (snprintf(path, PATH_MAX, "%s/%s", base, name) >= PATH_MAX) {
        return FAIL(problem, "the path of %.200s is too long", base);
    }
    return true;
}
