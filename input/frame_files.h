// frame_files.h: the files of a folder that is an animation. A zeroed list is empty.
#pragma once

#include <stddef.h>

#include "base/report.h"

enum { FRAME_FILES_MAX = 20000 };

typedef struct {
    char **names;
    size_t count, capacity;
} frame_files_t;

// Lists all that is in the folder and is not hidden, in natural order. Free the list whatever the
// result.
bool frame_files_list(frame_files_t *files, const char *folder, problem_t *problem);
void frame_files_free(frame_files_t *files);

// As strcmp, but numbers go by their values, so that f2 comes before f10. Letter case and leading
// zeros count only if nothing else does.
int frame_names_compare(const char *a, const char *b);
