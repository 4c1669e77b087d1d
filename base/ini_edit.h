// ini_edit.h: changes some values in INI text, and keeps all else as its author left it.
#pragma once

#include "base/ini_file.h"

enum { INI_EDIT_MOST_CHANGES = 24, INI_EDIT_VALUE_SIZE = 512 };

typedef struct {
    const char *section, *key;       // static, and in lower case
    char value[INI_EDIT_VALUE_SIZE]; // as it is to be written, with any quotes
} ini_change_t;

// A zeroed one changes nothing. No key is in it twice.
typedef struct {
    ini_change_t changes[INI_EDIT_MOST_CHANGES];
    size_t count;
} ini_edit_t;

// Returns the place for the key's value, which is empty even if the key had one.
char *ini_edit_add(ini_edit_t *edit, const char *section, const char *key);

// A change takes the place of all its key's lines, or else ends its section, which is added if need
// be. Lines that make no sense are kept too. It fails only on text that is not UTF-8.
bool ini_edit_text(const ini_edit_t *edit, const char *text, size_t size, FILE *out,
                   problem_t *problem);

// The same for a file, which is made if there is none. Its folder must exist. It may wait some
// seconds for another program that is doing the same.
bool ini_edit_file(const ini_edit_t *edit, const char *path, problem_t *problem);
