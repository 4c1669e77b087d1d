// response.h: the figures that a photograph can show of a rig, and the path that the measuring
// pattern takes on a rig that has them.
#pragma once

#include "vector/measure/pattern.h"
#include "vector/model/rig_model.h"

// A photograph has no clock, so the delays are against the mean of the two axes.
typedef struct {
    scanner_t x, y; // a laser's

    filter_kind_t filter; // a card's
    float filter_cutoff, filter_edge, filter_stop_db;
    float lowpass_us;  // a time constant, which goes smoothly to none
    float highpass_hz; // it may be negative while it is being fitted

    float skew_us;      // by which Y is later than X
    float light_lag_us; // signed
} response_t;

// Sets the keys of the rig that describe its response, and no others.
void response_apply(const response_t *response, rig_t *rig);

// Copies just those keys.
void rig_copy_response(rig_t *to, const rig_t *from);

enum {
    PATH_STEPS = 8, // for each sample
    HELD_STEP = 2, // of those, one at which a card with no filter has arrived, and has yet to leave
};

// One repeat, in the pattern's units. The beam's own lag is taken out, so that each place has
// about the same index whatever the response. A zeroed one is empty.
typedef struct {
    point_t *at;
    float *light; // 0..1
    size_t count, at_capacity, light_capacity;
    beam_sample_t *sent;
    size_t sent_capacity;
    rig_model_t model;
} pattern_path_t;

// Of the rig, only its kind, rate and channels matter. Returns false if memory runs out.
bool pattern_path_run(pattern_path_t *path, const measuring_pattern_t *pattern, const rig_t *rig,
                      const response_t *response);
void pattern_path_free(pattern_path_t *path);

// Between two steps. `step` is from 0 up to the count.
static inline point_t pattern_path_at(const pattern_path_t *path, float step)
{
    const size_t whole = (size_t)step;
    return point_lerp(path->at[whole % path->count], path->at[(whole + 1) % path->count],
                      step - (float)whole);
}
