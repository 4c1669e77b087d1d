#include "engine/safety/stop_folders.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/user_files.h"

static void name_folder(stop_folder_t folder, char path[PATH_MAX])
{
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    const unsigned user = geteuid();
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
    struct stat info;
    name_folder(folder, base);
    if (create && mkdir(base, 0700) != 0 && errno != EEXIST) {
        return FAIL(problem, "cannot make the folder %s: %s", base, strerror(errno));
    }
    if (lstat(base, &info) != 0) {
        return FAIL(problem, "cannot open the folder %s: %s", base, strerror(errno));
    }
    if (!S_ISDIR(info.st_mode) || info.st_uid != geteuid() || (info.st_mode & S_IWOTH)) {
        return FAIL(problem, "%s is not a private folder of this user", base);
    }
    if (snprintf(path, PATH_MAX, "%s/%s", base, name) >= PATH_MAX) {
        return FAIL(problem, "the path of %.200s is too long", base);
    }
    return true;
}
