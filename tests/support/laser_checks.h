// laser_checks.h: checks a laser's samples against its rig, sharing no code with the guard.
#pragma once

#include "tests/support/test.h"

// Checks power, range, speed, peak and RMS acceleration, and keep-out zones, for samples that start
// with the mirrors at rest in the centre.
void assert_laser_limits(const rig_t *rig, const beam_sample_t *samples, size_t count);
