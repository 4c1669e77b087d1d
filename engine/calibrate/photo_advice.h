// photo_advice.h: what the user is told about taking a photograph, and about one that will not do.
#pragma once

#include "base/report.h"
#include "vector/measure/measurement.h"

// Fails unless the rig has hardware that a photograph can measure.
bool photo_suits_rig(const rig_t *rig, problem_t *problem);

// `repeat_s` is the pattern's.
void photo_instruct(const rig_t *rig, double repeat_s, const reporter_t *reporter);

// Sets the problem to the cause and the remedy of a verdict that is not good, and returns false.
bool photo_refuse(const measurement_t *measurement, const rig_t *rig, const char *path,
                  problem_t *problem);
