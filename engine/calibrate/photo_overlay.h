// photo_overlay.h: writes a photograph with a fitted path drawn over it, so that a person can
// judge the fit.
#pragma once

#include "base/report.h"
#include "vector/display_list.h"
#include "vector/measure/photo.h"

// The lines are in the photograph's pixels. The file is a PNG, and a large photograph is reduced.
bool photo_overlay_write(const photo_t *photo, const display_list_t *lines, const char *path,
                         problem_t *problem);
