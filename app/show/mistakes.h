// mistakes.h: all that is wrong with a show file, so that one attempt finds everything.
#pragma once

#include <stddef.h>

#include "vector/report.h"

enum { MISTAKES_KEPT = 100 };

typedef struct {
    int line; // 0 if it concerns the whole file
    problem_t cause;
} mistake_t;

// A zeroed list is empty.
typedef struct {
    mistake_t first[MISTAKES_KEPT]; // in the order of their lines
    size_t count;                   // with those that were not kept
} mistakes_t;

void mistakes_add(mistakes_t *mistakes, int line, const problem_t *cause);

// Says "PATH:LINE: cause" for each.
void mistakes_report(const mistakes_t *mistakes, const char *path, const reporter_t *reporter);
