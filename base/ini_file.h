// ini_file.h: INI text for profiles, keys and shows.
// Indentation, a BOM, CRLF, the kind of space and the letter case of names make no difference. A
// comment is a line that starts with # or ;, or what follows " ;" or " # " in a value. A value may
// stand in double, single or curly quotes, and within them nothing is a comment.
#pragma once

#include <stddef.h>

#include "base/ini_value.h"
#include "base/report.h"

enum { INI_FILE_MAX_BYTES = 1 << 20, INI_LINE_MAX_BYTES = 1 << 14 };

// Its strings last only for the call that it is passed to. A heading's values are all empty.
typedef struct {
    const char *section; // in lower case; "" before the first
    const char *key;     // in lower case; NULL for a section's heading
    int line;

    // The value without its comment, in the form that suits each use.
    const char *value; // for paths and names: without its quotes, and otherwise as typed
    const char *words; // for numbers and keywords: the same, trimmed and with plain spaces
    const char *list;  // for ini_next_item: with plain spaces, and with its quotes
    // For prose, which loses only straight double quotes round all of it. NULL if it has none and
    // holds what may be a comment.
    const char *text;
    const char *comment; // from its sign on; "" if there is none or the value is in quotes
} ini_entry_t;

// Returns false to stop. The problem gives the cause alone: the reader adds file and line.
typedef bool ini_take_t(void *context, const ini_entry_t *entry, problem_t *problem);

// Each stops at the first error.
bool ini_read_text(const char *name, const char *text, size_t size, ini_take_t *take, void *context,
                   problem_t *problem);
bool ini_read_file(const char *path, ini_take_t *take, void *context, problem_t *problem);

// Whether a word in lower case is a key of the section at hand.
typedef bool ini_is_key_t(const char *word);

// Fails if a key has slipped into a section's name, where it would set nothing. That is a key
// before a = or, as the first word or with an underscore in it, before a colon. So "boss level: 3"
// stays a name.
bool ini_check_section_name(const char *name, ini_is_key_t *is_key, problem_t *problem);

// The bytes of a file or a pipe, for the caller to free. NULL on failure.
char *ini_load_file(const char *path, size_t *size, problem_t *problem);

typedef enum {
    INI_BAD_ENCODING, // of the whole text; its line is 0
    INI_BAD_HEADING,
    INI_BAD_LINE,
    INI_NOT_TAKEN,
} ini_fault_t;

// Returns false to stop.
typedef bool ini_blame_t(void *context, ini_fault_t fault, int line, const problem_t *cause);

// Gives each error to `blame`, and reads on if that allows. Returns whether it reached the end.
bool ini_read_past_errors(const char *text, size_t size, ini_take_t *take, ini_blame_t *blame,
                          void *context);

// Takes the next line from the front of `text`, without its end, which is LF, CRLF or CR.
text_span_t ini_take_line(text_span_t *text);
