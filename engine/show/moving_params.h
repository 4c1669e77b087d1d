// moving_params.h: the parameters of a layer's script whose values move.
#pragma once

#include "engine/show/curve.h"
#include "input/script/params.h"

typedef struct {
    char name[PARAM_NAME_BYTES + 1];
    curve_t curve;
} moving_param_t;

// A zeroed one is empty.
typedef struct {
    moving_param_t *items;
    size_t count, capacity;
} moving_params_t;

// In any letter case. NULL if there is none.
moving_param_t *moving_params_find(const moving_params_t *moving, const char *name);

// Takes over the curve, or frees it if memory runs out.
bool moving_params_add(moving_params_t *moving, const char *name, curve_t curve);

// Fills an empty `copy`, which is to be freed even if memory runs out.
bool moving_params_copy(moving_params_t *copy, const moving_params_t *moving);

bool moving_params_equal(const moving_params_t *a, const moving_params_t *b);

// Sets each in `params`, which is empty or has them all already.
void moving_params_at(const moving_params_t *moving, const curve_moment_t *moment,
                      params_t *params);

void moving_params_free(moving_params_t *moving);
