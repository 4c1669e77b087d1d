// steps.h: what calibration goes through, and what the arrow keys do at each step.
#pragma once

#include "engine/calibrate/patterns.h"
#include "vector/rig.h"

// A profile key under one pair of arrows.
typedef struct {
    const char *key; // NULL if the pair does nothing
    float amount;    // of a number, for each press
    bool second;     // the y of a point
} adjustment_t;

typedef struct {
    const char *name;
    bool (*suits)(const rig_t *rig);
    pattern_t *pattern;
    const char *hint;   // short, for the beam
    const char *advice; // in full, for the terminal
    adjustment_t across, upright;
    bool keeps_order; // the pattern only works if it is drawn as it is listed
} guide_step_t;

// The step before or after `step` that suits the rig, or NULL. From NULL, the first or the last.
const guide_step_t *step_beside(const guide_step_t *step, const rig_t *rig, bool forwards);

// Moves its key one press up or down, within the key's range.
void adjustment_apply(const adjustment_t *adjustment, rig_t *rig, bool up);

// Its key's value, as "-0.25" or "yes".
void adjustment_describe(const adjustment_t *adjustment, const rig_t *rig, char *text, size_t size);
