// ini_file.h: INI text for profiles, keys and shows, parsed by inih.
// Indentation, a BOM, CRLF and the letter case of names make no difference. A comment is a line
// that starts with # or ;, or what follows " ;" or " # " in a value.
#pragma once

#include <stddef.h>

#include "vector/report.h"

enum { INI_FILE_MAX_BYTES = 1 << 20 };

typedef struct {
    const char *section; // in lower case; "" before the first
    const char *key;     // in lower case; NULL for a section's heading
    const char *value;
    const char *verbatim; // the value with whatever looks like a comment left in, for free text
    int line;
} ini_entry_t;

// Returns false to stop. The problem gives the cause alone: the reader adds file and line.
typedef bool ini_take_t(void *context, const ini_entry_t *entry, problem_t *problem);

bool ini_read_text(const char *name, const char *text, size_t size, ini_take_t *take, void *context,
                   problem_t *problem);
bool ini_read_file(const char *path, ini_take_t *take, void *context, problem_t *problem);

// Reads yes, no, true, false, on, off, 1 or 0.
bool ini_parse_switch(const char *word, bool *value, problem_t *problem);
