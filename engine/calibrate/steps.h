// steps.h: what calibration goes through, and what the arrow keys do at each step.
#pragma once

#include "engine/calibrate/adjustment.h"
#include "engine/calibrate/patterns.h"

typedef enum {
    STEP_ADJUST, // a pattern, with settings under the arrows. Only this kind uses all the fields
    STEP_ZONES,
    STEP_PHOTO,
} step_kind_t;

typedef struct {
    const char *name; // no two steps that suit one rig have the same
    bool (*suits)(const rig_t *rig);
    pattern_t *pattern;
    const char *hint;   // a short order, for the beam
    const char *advice; // in full, for the terminal
    adjustment_t across, upright;
    bool keeps_order; // the pattern only works if it is drawn as it is listed
    bool by_mirror;   // the pattern's axes are the device's, even if the rig swaps them
    bool measurable;  // a photograph finds its settings
    step_kind_t kind;
} guide_step_t;

// The step before or after `step` that suits the rig, or NULL. From NULL, the first or the last.
const guide_step_t *step_beside(const guide_step_t *step, const rig_t *rig, bool forwards);

// The step that Enter leads to, or NULL. Once the rig has been `measured`, that is none that a
// photograph stands in for, unless the person has gone into those on purpose.
const guide_step_t *step_after(const guide_step_t *step, const rig_t *rig, bool measured);
