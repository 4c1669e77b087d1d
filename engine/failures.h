// failures.h: for closing, which goes on after a failure. The first failure is the problem, and
// later ones are reported.
#pragma once

#include <string.h>

#include "base/report.h"

typedef struct {
    bool any;
    problem_t first;
    reporter_t reporter;
} failures_t;

static inline void failures_add(failures_t *failures, const problem_t *problem)
{
    if (!failures->any) {
        failures->any = true;
        failures->first = *problem;
    } else if (strcmp(failures->first.text, problem->text) != 0) {
        report(&failures->reporter, "%s", problem->text);
    }
}
