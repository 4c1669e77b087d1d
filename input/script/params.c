#include "input/script/params.h"

#include <string.h>

#include "base/ini_value.h"
#include "base/letter_case.h"

static const char NAME_LETTERS[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

static size_t place_of(const params_t *params, const char *name)
{
    size_t place = 0;
    while (place < params->count && !same_word(params->items[place].name, name)) {
        place++;
    }
    return place;
}

const param_t *params_find(const params_t *params, const char *name)
{
    const size_t place = place_of(params, name);
    return place < params->count ? &params->items[place] : NULL;
}

bool params_set(params_t *params, const char *name, const char *value, bool is_remote,
                problem_t *problem)
{
    const size_t length = strspn(name, NAME_LETTERS);
    if (length == 0 || length > PARAM_NAME_BYTES || name[length]) {
        return FAIL(problem, "\"%.40s\" is not a name of up to %d letters, digits, _ and -", name,
                    PARAM_NAME_BYTES);
    }
    if (strlen(value) > PARAM_VALUE_BYTES) {
        return FAIL(problem, "the value of %s is longer than %d bytes", name, PARAM_VALUE_BYTES);
    }
    const size_t place = place_of(params, name);
    if (place == MAX_PARAMS) {
        return FAIL(problem, "there are more than %d parameters", MAX_PARAMS);
    }
    if (place == params->count) {
        params->count++;
    }
    param_t *param = &params->items[place];
    *param = (param_t){ .is_remote = is_remote };
    span_copy(param->name, span_of(name));
    span_copy(param->value, span_of(value));
    return true;
}

bool params_set_number(params_t *params, const char *name, double value, problem_t *problem)
{
    char text[32];
    snprintf(text, sizeof text, "%.10g", value);
    return params_set(params, name, text, false, problem);
}

bool params_assign(params_t *params, const char *assignment, problem_t *problem)
{
    const char *sign = strchr(assignment, '=');
    if (!sign) {
        return FAIL(problem, "\"%.60s\" is not NAME=VALUE", assignment);
    }
    // One byte too many, so that a long name is not cut down to a good one.
    char name[PARAM_NAME_BYTES + 2];
    const text_span_t typed = span_trimmed((text_span_t){ assignment, sign });
    snprintf(name, sizeof name, "%.*s", (int)(typed.end - typed.start), typed.start);
    return params_set(params, name, sign + 1, false, problem);
}

void params_remove(params_t *params, const char *name)
{
    const size_t place = place_of(params, name);
    if (place < params->count) {
        params->count--;
        params->items[place] = params->items[params->count];
    }
}

bool params_equal(const params_t *a, const params_t *b)
{
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = strcmp(a->items[i].name, b->items[i].name) == 0 &&
                strcmp(a->items[i].value, b->items[i].value) == 0;
    }
    return equal;
}
