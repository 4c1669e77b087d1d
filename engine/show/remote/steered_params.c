#include "engine/show/remote/steered_params.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/letter_case.h"
#include "base/number.h"

// NAN if there is no parameter, or it is no number.
static double number_of(const param_t *param)
{
    double number;
    problem_t no_number;
    if (!param || !number_parse(param->value, &number, &no_number)) {
        return NAN;
    }
    return number;
}

static bool is_restored(const steered_param_t *param, double now_s)
{
    return param->own_share.to >= 1 && glide_at(&param->own_share, now_s) >= 1;
}

static void forget_restored(steered_params_t *params, double now_s)
{
    size_t kept = 0;
    for (size_t i = 0; i < params->count; i++) {
        if (!is_restored(&params->items[i], now_s)) {
            params->items[kept++] = params->items[i];
        }
    }
    params->count = kept;
}

bool steered_params_set(steered_params_t *params, const param_t *target, double now_s,
                        double glide_s, problem_t *problem)
{
    forget_restored(params, now_s);
    size_t place = 0;
    while (place < params->count && !same_word(params->items[place].target.name, target->name)) {
        place++;
    }
    if (place == MAX_PARAMS || !ARRAY_RESERVE(params->items, params->capacity, place + 1)) {
        return FAIL(problem, "there are more than %d parameters", MAX_PARAMS);
    }
    steered_param_t *param = &params->items[place];
    if (place == params->count) {
        params->count++;
        *param = (steered_param_t){ .number.to = NAN, .own_share.to = 1 };
    }
    const bool was_number = !isnan(param->number.to);
    param->target = *target;
    glide_to(&param->number, number_of(target), now_s, was_number ? glide_s : 0);
    glide_to(&param->own_share, 0, now_s, glide_s);
    return true;
}

void steered_params_restore(steered_params_t *params, const char *name, double now_s,
                            double glide_s)
{
    for (size_t i = 0; i < params->count; i++) {
        if (!name || same_word(params->items[i].target.name, name)) {
            glide_to(&params->items[i].own_share, 1, now_s, glide_s);
        }
    }
}

static param_t value_at(const steered_param_t *param, double now_s, double own_number)
{
    double number = glide_at(&param->number, now_s);
    if (!isnan(own_number)) {
        number += (own_number - number) * glide_at(&param->own_share, now_s);
    }
    param_t value = param->target;
    if (isfinite(number) && number != param->number.to) {
        snprintf(value.value, sizeof value.value, "%.7g", number);
    }
    return value;
}

void steered_params_apply(const steered_params_t *params, double now_s, const params_t *own,
                          params_t *sent)
{
    for (size_t i = 0; i < params->count; i++) {
        const steered_param_t *param = &params->items[i];
        if (is_restored(param, now_s)) {
            continue;
        }
        const param_t *below = params_find(sent, param->target.name);
        if (!below) {
            below = params_find(own, param->target.name);
        }
        const param_t value = value_at(param, now_s, number_of(below));
        problem_t no_room; // only if the layer and the remote have over MAX_PARAMS between them
        params_set(sent, value.name, value.value, true, &no_room);
    }
}

void steered_params_free(steered_params_t *params)
{
    free(params->items);
    *params = (steered_params_t){ 0 };
}
