// line_reader.h: lines and words of a text format, however it was saved and in whatever pieces it
// arrives. Lines end with LF, CRLF or CR, and '#' starts a comment. Words are parted by spaces,
// tabs, semicolons or commas. A zeroed reader is ready.
#pragma once

#include <stdint.h>

#include "base/whole_file.h"

enum { LINE_MAX_BYTES = 1 << 20 }; // not counting its comment

typedef struct {
    bool joins_lines; // set this if a backslash at the end continues a line
    uint64_t number;  // of the line last read, from 1

    char *text;
    size_t length, capacity;
    size_t next_word;
    bool in_line, in_comment, after_cr;
    bool too_long, not_text;
    bool only_commas; // nothing else parts this line's numbers
    bool bare_commas; // and none has a point, so some of the commas might be decimal ones
} line_reader_t;

void line_reader_free(line_reader_t *reader);

// For counting, far quicker than reading: takes lines from the front of a whole text, up to one
// with words, and adds them to `number`. Returns its first character, or NUL at the end.
char line_reader_skim(bytes_t *text, uint64_t *number);

// Takes bytes from the front of `input` until a line with words is whole, and returns whether one
// is. `last` says that no input will follow, so that the final line needs no ending.
bool line_reader_next(line_reader_t *reader, bytes_t *input, bool last);

// Fails if the line is too long or is not text.
bool line_reader_check(const line_reader_t *reader, problem_t *problem);

// The line's next word, or NULL. A comma that may be a decimal one stays in its word, for
// number_parse to refuse. A word is empty between two commas.
const char *line_reader_word(line_reader_t *reader);

// Says that bare commas leave the line in doubt, and returns false.
bool line_reader_doubt_commas(problem_t *problem);

// Puts the name and the line's number in front of the problem, and returns false.
bool line_reader_blame(const line_reader_t *reader, const char *name, problem_t *problem);
