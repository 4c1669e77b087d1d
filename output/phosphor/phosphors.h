// phosphors.h: what a screen's coating does with the energy that the beam leaves in it.
#pragma once

#include <stddef.h>

#include "base/report.h"
#include "vector/colour.h"

enum { PHOSPHOR_MAX_GUNS = 3, DECAY_MAX_TERMS = 24 };

// After a short pulse the light is 1 / (1 + t / time_s)^power, or exp(-t / time_s) if `power` is 0.
typedef struct {
    float time_s, power;
    float longest_s;       // the time constant with which a power law's tail ends
    colour_t flash, trail; // linear sRGB, within a refresh and after it
} coating_t;

typedef struct {
    const char *name, *description;
    size_t gun_count; // 1, or 3 for red, green and blue
    coating_t coatings[PHOSPHOR_MAX_GUNS];
} phosphor_t;

// A part of one gun's light that dies away exponentially.
typedef struct {
    size_t gun;
    float time_constant_s; // 0 if it is all over within a refresh
    float share;           // of the gun's energy
    colour_t colour;
} decay_term_t;

typedef struct {
    size_t gun_count, term_count;
    decay_term_t terms[DECAY_MAX_TERMS];
} decay_t;

// The one whose light lasts longest.
#define SLOWEST_PHOSPHOR "p7"

// Takes a name such as "p31" in either case. The problem lists the names.
const phosphor_t *phosphor_find(const char *name, problem_t *problem);

// The first for NULL, and NULL after the last.
const phosphor_t *phosphor_next(const phosphor_t *phosphor);

// The whole decay law as a sum of exponentials.
decay_t phosphor_law(const phosphor_t *phosphor);

// The law as a viewer sees it: the terms that are faster than any refresh make one flash for each
// gun, which lasts `linger_s`, and the others last `persistence` times their true time.
decay_t phosphor_decay(const phosphor_t *phosphor, float persistence, float linger_s);

// How long it takes for any trace of a picture to go.
float decay_memory_s(const decay_t *decay);
