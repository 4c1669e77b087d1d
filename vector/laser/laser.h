// laser.h: a laser projector. laser.c holds its row in the table of kinds.
#pragma once

#include "vector/rig.h"

extern const model_ops_t LASER_MODEL;
