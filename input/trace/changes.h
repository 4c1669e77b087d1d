// changes.h: keeps a film's pixels as they were wherever only noise has changed them.
#pragma once

#include "input/trace/raster.h"

enum { CHANGES_MAX_SIDE_PX = 800 };

typedef enum { CHANGE_NONE, CHANGE_SOME, CHANGE_CUT } change_t;

// Copies to `held` the parts of `frame` that have really changed. They must be the same size.
change_t changes_take(raster_t *held, const raster_t *frame, int most_noise);
