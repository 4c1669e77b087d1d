#include "base/first_time.h"

#include <errno.h>
#include <stdio.h>

#include "base/user_files.h"

bool first_time_for(const char *mark)
{
    char path[PATH_MAX];
    problem_t problem;
    if (!user_file_path(USER_STATE, mark, true, path, &problem)) {
        return true;
    }
    FILE *file = fopen(path, "wx");
    if (!file) {
        return errno != EEXIST;
    }
    fclose(file);
    return true;
}
