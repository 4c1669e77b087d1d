// params.h: the named values that a user hands to a script. A zeroed set is empty. It has no
// pointers, so it may be copied or sent to the helper.
#pragma once

#include <stddef.h>

#include "base/report.h"

enum { MAX_PARAMS = 32, PARAM_NAME_BYTES = 32, PARAM_VALUE_BYTES = 200 };

typedef struct {
    char name[PARAM_NAME_BYTES + 1], value[PARAM_VALUE_BYTES + 1];
    bool is_remote; // it came while the script ran, so a wrong one must not stop the script
} param_t;

typedef struct {
    param_t items[MAX_PARAMS];
    size_t count;
} params_t;

// In any letter case. NULL if there is none.
const param_t *params_find(const params_t *params, const char *name);

// Adds a value or replaces one. A name is letters, digits, _ and -. On failure nothing changes, and
// the problem gives the cause alone.
bool params_set(params_t *params, const char *name, const char *value, bool is_remote,
                problem_t *problem);

// The same, for a number, and from NAME=VALUE.
bool params_set_number(params_t *params, const char *name, double value, problem_t *problem);
bool params_assign(params_t *params, const char *assignment, problem_t *problem);

void params_remove(params_t *params, const char *name);

// In their order too.
bool params_equal(const params_t *a, const params_t *b);
