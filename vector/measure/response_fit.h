// response_fit.h: how the response of each kind of hardware is searched for.
#pragma once

#include "vector/measure/matcher.h"

enum { MAX_GUESSES = 12 };

typedef struct {
    response_t items[MAX_GUESSES];
    size_t count;
} guesses_t;

// What a flick has shown of a mirror's limits.
typedef struct {
    bool speed, accel; // whether it ran into each
    float peak_speed_per_s, peak_accel_per_s2;
} limits_seen_t;

typedef struct {
    estimate_t estimate;
    bool light_seen; // the dashes showed, or the rig cannot blank
    limits_seen_t seen_x, seen_y;
} fitted_t;

typedef struct {
    // Responses of which one puts the pattern near enough to its place to be recognised.
    guesses_t (*guess)(const rig_t *rig, const measuring_pattern_t *pattern);
    // Starts from the guess that was recognised.
    fitted_t (*fit)(matcher_t *matcher, const response_t *guess);
    // The response to plan with: no limit in it is above the rig's. `miss` is the inspection's.
    response_t (*conclude)(const matcher_t *matcher, const fitted_t *fitted, float miss);
} response_fit_t;

extern const response_fit_t MIRROR_FIT, CARD_FIT;
