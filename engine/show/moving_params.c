#include "engine/show/moving_params.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/letter_case.h"

moving_param_t *moving_params_find(const moving_params_t *moving, const char *name)
{
    for (size_t i = 0; i < moving->count; i++) {
        if (same_word(moving->items[i].name, name)) {
            return &moving->items[i];
        }
    }
    return NULL;
}

bool moving_params_add(moving_params_t *moving, const char *name, curve_t curve)
{
    if (!ARRAY_RESERVE(moving->items, moving->capacity, moving->count + 1)) {
        curve_free(&curve);
        return false;
    }
    moving_param_t *param = &moving->items[moving->count++];
    param->curve = curve;
    snprintf(param->name, sizeof param->name, "%s", name);
    return true;
}

bool moving_params_copy(moving_params_t *copy, const moving_params_t *moving)
{
    for (size_t i = 0; i < moving->count; i++) {
        curve_t curve;
        if (!curve_copy(&curve, &moving->items[i].curve) ||
            !moving_params_add(copy, moving->items[i].name, curve)) {
            return false;
        }
    }
    return true;
}

bool moving_params_equal(const moving_params_t *a, const moving_params_t *b)
{
    bool equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; i++) {
        equal = same_word(a->items[i].name, b->items[i].name) &&
                curve_equal(&a->items[i].curve, &b->items[i].curve);
    }
    return equal;
}

void moving_params_at(const moving_params_t *moving, const curve_moment_t *moment, params_t *params)
{
    for (size_t i = 0; i < moving->count; i++) {
        const moving_param_t *param = &moving->items[i];
        problem_t cannot_fail; // they were checked with the file
        params_set_number(params, param->name, curve_at(&param->curve, moment).parts[0],
                          &cannot_fail);
    }
}

void moving_params_free(moving_params_t *moving)
{
    for (size_t i = 0; i < moving->count; i++) {
        curve_free(&moving->items[i].curve);
    }
    free(moving->items);
    *moving = (moving_params_t){ 0 };
}
