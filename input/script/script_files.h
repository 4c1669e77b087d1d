// script_files.h: the files that a script has read, so that a save can restart it and a replay can
// tell that it has changed. A zeroed list is empty.
#pragma once

#include <limits.h>
#include <stddef.h>

#include "base/report.h"
#include "base/save_tracker.h"

enum { SCRIPT_MAX_FILES = 255, SCRIPT_FILE_NAME_BYTES = 255 };

typedef struct {
    char name[SCRIPT_FILE_NAME_BYTES + 1]; // from the script's folder; empty for the script itself
    bool is_code;                          // and it could be read
    uint32_t checksum;                     // of code
    save_tracker_t saves;
} script_file_t;

typedef struct {
    script_file_t *items;
    size_t count, capacity;
    double next_look_s;
} script_files_t;

void script_files_free(script_files_t *files);

// Whether a name leads down from a folder, with no way up or out in its spelling.
bool script_file_name_is_below(const char *name);

// `script` is the script's path. It may be a link, and its folder is then where that leads.
bool script_file_locate(const script_file_t *file, const char *script, char path[PATH_MAX],
                        problem_t *problem);

// A file that is listed already stays as it was first seen. False if there is no room.
bool script_files_add(script_files_t *files, const script_file_t *file);

// Whether one of them has been saved since it was listed. Call it often: it looks at the disk a few
// times a second.
bool script_files_were_saved(script_files_t *files, const char *script);

// Fails, and names the file, unless all the code is as it was when it was listed.
bool script_files_check(const script_files_t *files, const char *script, problem_t *problem);
