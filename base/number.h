// number.h: numbers as people type them.
#pragma once

#include "base/report.h"

// Reads all of `word` as a finite decimal number. The problem names the word and the cause, such
// as a decimal comma; the caller adds the place.
bool number_parse(const char *word, double *value, problem_t *problem);

// The same, for a number from `low` to `high`, which must be a whole one if `whole`.
bool number_parse_within(const char *word, double low, double high, bool whole, double *value,
                         problem_t *problem);
