// steered_params.h: the parameters that a remote control has set, for every script or for one
// layer's. Times are the signal's, and never go back.
#pragma once

#include "engine/show/remote/glide.h"
#include "input/script/params.h"

typedef struct {
    param_t target;
    glide_t number;    // NAN if the target is none
    glide_t own_share; // of the show's own value, which a first glide starts from
} steered_param_t;

// A zeroed one has none.
typedef struct {
    steered_param_t *items;
    size_t count, capacity;
} steered_params_t;

// Fails if there would be more than MAX_PARAMS.
bool steered_params_set(steered_params_t *params, const param_t *target, double now_s,
                        double glide_s, problem_t *problem);

// Gives the scripts their own value back, or with `name` NULL all of their values.
void steered_params_restore(steered_params_t *params, const char *name, double now_s,
                            double glide_s);

// Sets them in `sent`. A glide starts from what that already has, or else from `own`. If neither
// has a number, only the script knows its value, and so there is no glide.
void steered_params_apply(const steered_params_t *params, double now_s, const params_t *own,
                          params_t *sent);

void steered_params_free(steered_params_t *params);
