#include "base/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool path_has_ending(const char *path, const char *ending)
{
    const size_t length = strlen(path), ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}

bool path_beside(const char *neighbour, const char *name, char path[PATH_MAX], problem_t *problem)
{
    const char *slash = name[0] == '/' ? NULL : strrchr(neighbour, '/');
    const int folder_length = slash ? (int)(slash + 1 - neighbour) : 0;
    if (snprintf(path, PATH_MAX, "%.*s%s", folder_length, neighbour, name) >= PATH_MAX) {
        return FAIL(problem, "the path of %.60s is too long", name);
    }
    return true;
}

bool path_within(const char *folder, const char *name, char path[PATH_MAX], problem_t *problem)
{
    const char *slash = path_has_ending(folder, "/") ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s", folder, slash, name) >= PATH_MAX) {
        return FAIL(problem, "the path of %.60s is too long", name);
    }
    return true;
}

bool path_resolve(const char *name, char path[PATH_MAX], problem_t *problem)
{
    if (!realpath(name, path)) {
        return FAIL(problem, "cannot find %s: %s", name, strerror(errno));
    }
    return true;
}
