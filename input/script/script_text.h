// script_text.h: what can be learnt of a script without running it.
#pragma once

#include <stdint.h>

#include "base/whole_file.h"

enum { SCRIPT_MAX_MEGABYTES = 4, SCRIPT_TITLE_BYTES = 64, SCRIPT_SUMMARY_BYTES = 64 };

// Whether a name has a script's ending.
bool script_is_named(const char *name);

// Reads a script or one of its modules. Unlike whole_file_read, it takes an empty file.
bool script_text_read(const char *path, bytes_t *text, problem_t *problem);
bool script_text_is_readable(const char *path, problem_t *problem);

// The text without a BOM, and without a first line that starts with #, though with that line's end.
bytes_t script_text_code(bytes_t text);

// It is the same whatever the BOM and the line endings.
uint32_t script_text_checksum(bytes_t text);

// What the comments at the top say, in lines such as "-- title: Paddle" and "-- players: 2".
typedef struct {
    char title[SCRIPT_TITLE_BYTES + 1];     // empty if it gives none
    char summary[SCRIPT_SUMMARY_BYTES + 1]; // the same
    int players;                            // the most who can play; 1 if it does not say
} script_heading_t;

// `name` is for messages.
bool script_text_heading(bytes_t text, const char *name, script_heading_t *heading,
                         problem_t *problem);
