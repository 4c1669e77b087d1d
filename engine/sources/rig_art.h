// rig_art.h: which artwork a rig has the time for.
#pragma once

#include "core/art.h"
#include "vector/rig.h"

// Its `best_points` is 0.
art_t rig_art(const rig_t *rig);
