// matcher.h: moves the pattern's modelled path onto the lines of a photograph. It goes by where
// the lines are and never by how bright, so a camera's tone curve and exposure do not matter.
#pragma once

#include "vector/measure/probes.h"

// The searches within which a path is first caught, and at last held.
#define WIDE_REACH 0.06f
#define CLOSE_REACH 0.012f

typedef struct {
    response_t response;
    warp_t warp;
} estimate_t;

// A figure of a response that is to be fitted. Where the photograph says nothing of it, it goes
// to `expected`. No step changes it by more than its spread.
typedef struct {
    size_t offset; // of a float in response_t
    float low, high, expected, spread;
} unknown_t;

#define RESPONSE_FIELD(member) offsetof(response_t, member)

enum { MAX_UNKNOWNS = 16 };

typedef struct {
    unknown_t items[MAX_UNKNOWNS];
    size_t count;
} unknowns_t;

// The caller sets the first three, and zeroes the rest. Once memory has run out, no call changes
// an estimate.
typedef struct {
    const rig_t *rig;
    const measuring_pattern_t *pattern;
    const flat_view_t *view;

    pattern_path_t path; // of the estimate that was last looked at,
    probes_t probes;     // and what was seen
    bool out_of_memory;

    pattern_path_t nudged;
    float *slopes;
    size_t slope_capacity;
} matcher_t;

void matcher_free(matcher_t *matcher);

// An estimate whose warp puts the rings of this response where the view has them.
estimate_t matcher_start(matcher_t *matcher, const response_t *response);

// Looks for the lines within `reach` of the path, and returns probes_mismatch for half of that.
float matcher_look(matcher_t *matcher, const estimate_t *estimate, probe_choice_t choice,
                   float reach);

// Takes `steps` steps of Gauss and Newton's method, while the reach shrinks from `reach` to
// `last_reach`. The warp is always fitted too. Returns the mismatch at the last reach.
float matcher_improve(matcher_t *matcher, estimate_t *estimate, const unknowns_t *unknowns,
                      probe_choice_t choice, float reach, float last_reach, int steps);

// Sets one of the unknowns to 0 and takes it off the list, unless the fit is then clearly worse.
void matcher_drop_if_needless(matcher_t *matcher, estimate_t *estimate, unknowns_t *unknowns,
                              size_t offset, probe_choice_t choice);

// Sets the light's lag from the dashes, once the path is right. Returns false if they do not show.
bool matcher_time_light(matcher_t *matcher, estimate_t *estimate);
