// screenshot.h: saves a picture under a name that no file has.
#pragma once

#include <limits.h>

#include "output/phosphor/canvas.h"

// Writes beamcade-DATE-TIME.png in the working folder, and gives its whole path.
bool screenshot_save(const canvas_t *canvas, char path[PATH_MAX], problem_t *problem);
