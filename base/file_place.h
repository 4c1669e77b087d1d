// file_place.h: where on a disk a path leads, however it is spelled.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// A file that exists is known by its inode, and one that does not by its folder's and its name.
typedef struct {
    bool known; // false for a terminal, /dev/null or a missing folder, where nothing is replaced
    uint64_t device, inode;
    const char *new_name; // points into the path
} file_place_t;

file_place_t file_place_of(const char *path);
file_place_t file_place_of_stream(FILE *stream);

// False unless both are known.
bool file_place_equal(file_place_t a, file_place_t b);

// The room for a file at `path`. It is infinite for "-", a pipe or a device, and wherever the
// system does not tell.
double file_place_free_bytes(const char *path);

bool stream_is_terminal(FILE *stream);
