// loopback.h: measures a sound card through a cable from its output to an input.
#pragma once

#include "base/report.h"
#include "vector/rig.h"

typedef struct {
    const char *output, *input; // as after `audio:`; NULL or "" for the default
    bool by_whole_name;         // of the output, as a profile remembers it
    double input_highpass_hz;   // the input's own corner, to be taken out; 0 if not known
    reporter_t reporter;
} loopback_desc_t;

// Plays and records for a few seconds, reports what it found, and sets the rig's high-pass corner,
// gains, polarities and delays to suit. On failure the rig is unchanged.
bool loopback_calibrate(const loopback_desc_t *desc, rig_t *rig, problem_t *problem);
