// photo_calibration.h: sets a rig's response from a file with a photograph of the measuring
// pattern.
#pragma once

#include "base/report.h"
#include "vector/rig.h"

typedef struct {
    const char *path;
    const char *overlay_path; // a PNG of it with the fitted path drawn over it; may be NULL
    reporter_t reporter;      // hears what was found, and how well that fits
} photo_request_t;

// It takes a second or a few, on any thread. It changes no geometry, power or zone, and raises no
// limit. If the photograph will not do, the problem gives advice and the rig is unchanged; the
// overlay is still written if the pattern was found.
bool photo_calibrate(const photo_request_t *request, rig_t *rig, problem_t *problem);
