// staged_file.h: writes a file under a temporary name, so that a failure leaves the old one whole.
// A pipe or a device, and "-" for standard output, are written directly.
#pragma once

#include <limits.h>
#include <stdio.h>

#include "vector/report.h"

typedef struct {
    FILE *stream;
    char path[PATH_MAX];
    char temporary[PATH_MAX]; // empty if there is nothing to rename
} staged_file_t;

bool staged_file_open(staged_file_t *file, const char *path, problem_t *problem);

// Gets every byte onto the disk and closes the stream; any earlier write error shows here. Files
// that belong together are all finished before any is committed.
bool staged_file_finish(staged_file_t *file, problem_t *problem);

// Finishes the file if need be and puts it in place. On failure it is discarded.
bool staged_file_commit(staged_file_t *file, problem_t *problem);

// Drops what was written. Harmless on a zeroed or committed file.
void staged_file_discard(staged_file_t *file);

// Sets the problem to "cannot write PATH" with errno's cause, and returns false.
bool write_failed(problem_t *problem, const char *path);
