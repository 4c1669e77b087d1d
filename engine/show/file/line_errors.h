// line_errors.h: all that is wrong with a show file, so that one attempt finds everything.
#pragma once

#include <stddef.h>

#include "base/report.h"

enum { LINE_ERRORS_KEPT = 100 };

typedef struct {
    int line; // 0 if it concerns the whole file
    problem_t cause;
} line_error_t;

// A zeroed list is empty.
typedef struct {
    line_error_t first[LINE_ERRORS_KEPT]; // in the order of their lines
    size_t count;                         // with those that were not kept
} line_errors_t;

void line_errors_add(line_errors_t *errors, int line, const problem_t *cause);

// Says "PATH:LINE: cause" for each.
void line_errors_report(const line_errors_t *errors, const char *path, const reporter_t *reporter);

// The same for at most so many, with a count of the rest.
void line_errors_report_first(const line_errors_t *errors, size_t most, const char *path,
                              const reporter_t *reporter);
