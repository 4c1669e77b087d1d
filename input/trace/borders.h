// borders.h: follows the borders between regions, each one once, from junction to junction.
#pragma once

#include "input/trace/paths.h"
#include "input/trace/regions.h"

// With `keeps_steps` the paths go exactly round the pixels, as pixel art wants. Returns false if
// memory runs out.
bool borders_follow(regions_t *regions, bool keeps_steps, paths_t *paths);
