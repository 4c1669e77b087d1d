// staged_file.h: writes a file under a temporary name, so that a failure leaves the old one whole.
// A pipe or a device, and "-" for standard output, are written directly.
#pragma once

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/types.h>

#include "base/pipe_stream.h"
#include "base/report.h"

typedef struct {
    FILE *stream;
    char path[PATH_MAX];
    char temporary[PATH_MAX]; // empty if there is nothing to rename
    // With a temporary file: its folder, which may be renamed meanwhile, and where in the two paths
    // the names within it begin.
    int folder;
    size_t name_at;
    _Atomic pipe_urgency_t urgency; // see staged_file_open_for_run
} staged_file_t;

// It also removes the temporary files that killed programs left in the same folder.
bool staged_file_open(staged_file_t *file, const char *path, problem_t *problem);

// The same, but if the run is `live` a pipe is a pipe_stream, which cannot hold up its start, nor
// its end once `urgency` is raised. The struct must then stay where it is.
bool staged_file_open_for_run(staged_file_t *file, const char *path, bool live, problem_t *problem);

// As for chmod.
void staged_file_set_permissions(staged_file_t *file, unsigned permissions);

// False for a temporary file that is empty.
bool staged_file_has_bytes(const staged_file_t *file);

// Gets every byte onto the disk and closes the stream; any earlier write error shows here. Files
// that belong together are all finished before any is committed.
bool staged_file_finish(staged_file_t *file, problem_t *problem);

// Finishes the file if need be and puts it in place. On failure it is discarded.
bool staged_file_commit(staged_file_t *file, problem_t *problem);

// As staged_file_commit, for what cannot be made again: after a failure it can still be rescued.
bool staged_file_try_commit(staged_file_t *file, problem_t *problem);

// Keeps a file that could not be committed, under a visible name if it can, and adds to the problem
// where it is.
void staged_file_rescue(staged_file_t *file, problem_t *problem);

// Makes `spare` a nameless file that holds a little of the disk beside `file` until it is discarded
// or the program ends. It is left zeroed if that cannot be done.
void staged_file_hold_spare_room(staged_file_t *spare, const staged_file_t *file);

// Drops what was written. Harmless on a zeroed or committed file.
void staged_file_discard(staged_file_t *file);

// Whether it is an ordinary file, and not a pipe, a socket or a device.
bool stream_is_file(FILE *stream);

// After a failed write: drops the error, and all but the first `size` bytes. A pipe is left alone.
void stream_cut_back(FILE *stream, off_t size);

// Sets the problem to "cannot write PATH" with errno's cause, and returns false.
bool write_failed(problem_t *problem, const char *path);
