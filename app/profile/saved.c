#include "app/profile/saved.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/profile/profile.h"
#include "app/profile/values.h"
#include "app/user_files.h"
#include "output/staged_file.h"

enum { NAME_MAX_LENGTH = 60 };

static const char *const DEFAULT_NAMES[] = {
    [RIG_SCOPE] = "default-scope",
    [RIG_LASER] = "default-laser",
    [RIG_MONITOR] = "default-monitor",
};

bool saved_profile_path(const char *name, bool create, char path[PATH_MAX], problem_t *problem)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '-' || name[length] == '_') {
        length++;
    }
    if (length == 0 || length > NAME_MAX_LENGTH || name[length]) {
        return FAIL(problem,
                    "\"%.60s\" cannot name a profile; use up to %d letters, digits, - and _", name,
                    NAME_MAX_LENGTH);
    }
    char relative[2 * NAME_MAX_LENGTH];
    snprintf(relative, sizeof relative, "profiles/%s.ini", name);
    return user_file_path(USER_CONFIG, relative, create, path, problem);
}

static bool profile_save_path(const char *name, char path[PATH_MAX], problem_t *problem)
{
    if (profile_shipped(name) || strncmp(name, "default-", strlen("default-")) == 0) {
        return FAIL(problem, "the profile name \"%s\" is beamcade's own; choose another", name);
    }
    if (profile_is_path(name)) {
        snprintf(path, PATH_MAX, "%s", name);
        return true;
    }
    return saved_profile_path(name, true, path, problem);
}

bool profile_can_save(const char *name, problem_t *problem)
{
    char path[PATH_MAX];
    staged_file_t file;
    if (!profile_save_path(name, path, problem) || !staged_file_open(&file, path, problem)) {
        return false;
    }
    staged_file_discard(&file);
    return true;
}

void profile_print(FILE *out, const rig_t *rig)
{
    for (const profile_key_t *key = profile_key_next(NULL); key; key = profile_key_next(key)) {
        if (profile_key_applies(key, rig)) {
            profile_value_print(out, rig, key);
        }
    }
}

static bool make_default(rig_kind_t kind, const char *name, problem_t *problem)
{
    char path[PATH_MAX], absolute[PATH_MAX];
    staged_file_t file;
    if (profile_is_path(name) && !realpath(name, absolute)) {
        return FAIL(problem, "cannot find %s: %s", name, strerror(errno));
    }
    if (!saved_profile_path(DEFAULT_NAMES[kind], true, path, problem) ||
        !staged_file_open(&file, path, problem)) {
        return false;
    }
    fprintf(file.stream, "# Delete this file to go back to the shipped default.\nbase = %s\n",
            profile_is_path(name) ? absolute : name);
    return staged_file_commit(&file, problem);
}

bool profile_save(const rig_t *rig, const char *name, bool as_default, const reporter_t *reporter,
                  problem_t *problem)
{
    char path[PATH_MAX];
    staged_file_t file;
    if (!profile_check(rig, problem) || !profile_save_path(name, path, problem) ||
        !staged_file_open(&file, path, problem)) {
        return false;
    }
    profile_print(file.stream, rig);
    if (!staged_file_commit(&file, problem) ||
        (as_default && !make_default(rig->kind, name, problem))) {
        return false;
    }
    if (as_default) {
        report(reporter, "saved %s; it is now the default for a %s", path,
               rig_kind_name(rig->kind));
    } else {
        report(reporter, "saved %s; use it with --profile %s", path, name);
    }
    return true;
}

const char *profile_default_name(rig_kind_t kind)
{
    char path[PATH_MAX];
    problem_t no_home;
    const bool chosen =
        saved_profile_path(DEFAULT_NAMES[kind], false, path, &no_home) && access(path, F_OK) == 0;
    return chosen ? DEFAULT_NAMES[kind] : rig_kind_name(kind);
}
