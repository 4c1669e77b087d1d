// paths.h: small questions about file names.
#pragma once

#include <limits.h>

#include "base/report.h"

// In any letter case. `ending` includes the dot.
bool path_has_ending(const char *path, const char *ending);

// Where `name` is when the file `neighbour` mentions it: in that file's folder, unless absolute.
bool path_beside(const char *neighbour, const char *name, char path[PATH_MAX], problem_t *problem);

// The path of `name` in a folder, whose own may end with a slash.
bool path_within(const char *folder, const char *name, char path[PATH_MAX], problem_t *problem);

// The absolute path, through no link, of a file that exists.
bool path_resolve(const char *name, char path[PATH_MAX], problem_t *problem);
