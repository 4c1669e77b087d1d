// laser_check.h: whether a laser's settings make sense together.
#pragma once

#include "base/report.h"
#include "vector/rig_laser.h"

// Checks what no single key's range can. The problem names the keys.
bool laser_check(const laser_rig_t *laser, problem_t *problem);
