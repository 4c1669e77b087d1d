// leap.h: several of a mirror's steps at once. While it meets no limit they are linear in its
// state, so they need not wait for one another, which makes them several times as quick.
#pragma once

#include "vector/laser/galvo_model.h"

enum { LEAP_MOST_STEPS = 8, LEAP_STATES = 4, LEAP_RESULTS = 3 * LEAP_MOST_STEPS + LEAP_STATES };

// What a leap makes of one unit of a part of the state, with a command of 0. It is one array so
// that compilers work on several results at a time.
typedef struct {
    float results[LEAP_RESULTS];
} leap_response_t;

typedef struct {
    galvo_t galvo;
    size_t steps;
    leap_response_t responses[LEAP_STATES];
} leap_t;

leap_t leap_make(const galvo_t *galvo);

// Holds a command for one sample, as mirror_step would, limits included. Returns the mirror's heat:
// the mean square of its acceleration, as a share of the peak.
float leap_through_sample(const leap_t *leap, mirror_t *mirror, float command);
