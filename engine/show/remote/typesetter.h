// typesetter.h: sets one text at a time on a thread of its own, since installed fonts can take
// seconds and /blackout must not wait for them. One thread makes all these calls, and none waits.
#pragma once

#include "engine/show/remote/text_jobs.h"

typedef struct {
    drawing_t *text;   // the receiver's to free; NULL if it could not be set
    problem_t problem; // why not, or else a warning, or else empty
} typeset_t;

typedef struct typesetting typesetting_t;

// Returns NULL on failure.
typesetting_t *typesetting_start(const text_job_t *job, const rig_t *rig, problem_t *problem);

// If it is done, gives the result and frees it.
bool typesetting_finish(typesetting_t *typesetting, typeset_t *result);

// Leaves it to end by itself. Accepts NULL.
void typesetting_abandon(typesetting_t *typesetting);
