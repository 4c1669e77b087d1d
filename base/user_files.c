#include "base/user_files.h"

#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file_system.h"

static const struct {
    const char *variable, *below_home;
} FOLDERS[] = {
    [USER_CONFIG] = { "XDG_CONFIG_HOME", "/.config" },
    [USER_DATA] = { "XDG_DATA_HOME", "/.local/share" },
    [USER_STATE] = { "XDG_STATE_HOME", "/.local/state" },
};

static bool make_parents(char *path, problem_t *problem)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!folder_create(path)) {
            return FAIL(problem, "cannot make the folder %s: %s", path, strerror(errno));
        }
        *slash = '/';
    }
    return true;
}

bool user_file_path(user_folder_t folder, const char *name, bool create, char path[PATH_MAX],
                    problem_t *problem)
{
    const char *base = getenv(FOLDERS[folder].variable), *middle = "";
    if (!base || base[0] != '/') {
        base = getenv("HOME");
        middle = FOLDERS[folder].below_home;
    }
    // A service may have no HOME, and must still find the same emergency stop as its user's shell.
    struct passwd entry, *user = NULL;
    char buffer[4096];
    if (!base || !*base) {
        getpwuid_r(getuid(), &entry, buffer, sizeof buffer, &user);
        base = user ? user->pw_dir : NULL;
    }
    if (!base || !*base) {
        return FAIL(problem, "there is no home folder; set HOME or %s", FOLDERS[folder].variable);
    }
    if (snprintf(path, PATH_MAX, "%s%s/beamcade/%s", base, middle, name) >= PATH_MAX) {
        return FAIL(problem, "the path of %s is too long; set %s", name, FOLDERS[folder].variable);
    }
    if (create) {
        return make_parents(path, problem);
    }
    return true;
}
