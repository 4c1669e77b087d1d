// whole_file.h: a file's bytes in memory, where a save cannot change them under a parser.
#pragma once

#include <stddef.h>

#include "base/report.h"

typedef struct {
    const char *data;
    size_t size;
} bytes_t;

bool bytes_start_with(bytes_t bytes, const char *start);

// What follows the UTF-8 byte-order mark, or all of the text if it starts with none.
bytes_t bytes_without_bom(bytes_t text);

// Refuses a file that is empty, is not a regular one or has more than `max_megabytes`.
bool whole_file_read(const char *path, size_t max_megabytes, bytes_t *bytes, problem_t *problem);

void whole_file_free(bytes_t *bytes);
