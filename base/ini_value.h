// ini_value.h: the spaces, quotes and comments within a line of INI text.
// A space is any of Unicode's, such as the no-break space that text copied from a web page holds.
#pragma once

#include <stdio.h>

#include "base/report.h"

// A stretch of text, which need not end with a NUL.
typedef struct {
    const char *start, *end;
} text_span_t;

text_span_t span_of(const char *text);
text_span_t span_trimmed(text_span_t span);

// Each writes a string to `copy`, which must be longer than the span, and returns it. The second
// trims it, and writes each space from beyond ASCII as a plain one.
char *span_copy(char *copy, text_span_t span);
char *span_copy_words(char *copy, text_span_t span);

// The ways to read all that follows a key's = or :. ini_entry_t says what each is for.
typedef struct {
    text_span_t value, words, list, comment;
    text_span_t text; // its start is NULL if what may be a comment follows it
} ini_readings_t;

ini_readings_t ini_value_read(text_span_t typed);

// Takes the next of a list's items, which commas part and which may each stand in quotes. Returns
// false if there is none.
bool ini_next_item(text_span_t *list, text_span_t *item);

// Prints a value in quotes that make it read back whole. Returns false, and prints nothing, if
// there are none: a value cannot hold a line break, or every kind of quote before a comment sign.
bool ini_print_quoted(FILE *out, const char *value);

// Reads yes, no, true, false, on, off, 1 or 0.
bool ini_parse_switch(const char *word, bool *value, problem_t *problem);
