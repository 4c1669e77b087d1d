// built_in.h: the Lua files in games/, compiled in.
#pragma once

#include "base/whole_file.h"

typedef struct {
    const char *path; // from games/, as in "lander/main.lua"
    const char *text;
} built_in_file_t;

// Ends with a null path.
extern const built_in_file_t BUILT_IN_FILES[];

// Its `data` is NULL if there is no such file. It is not to be freed.
bytes_t built_in_text(const char *path);
