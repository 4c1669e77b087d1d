// field_test.h: does what the owner of an imperfect rig would do: photographs its pattern, measures
// it, and looks at the pictures that follow.
#pragma once

#include "tests/support/camera.h"
#include "tests/support/real_rig.h"
#include "vector/measure/measurement.h"

// The pattern that `rig` draws, on this hardware. The camera's units are the pattern's own. The
// caller frees the pixels.
snapshot_t photograph_pattern(const real_rig_t *real, const rig_t *rig, camera_t camera);

// Frees the snapshot's pixels. The result has no path, and need not be freed.
measurement_t measure_snapshot(snapshot_t snapshot, const rig_t *rig);

// The picture error of a still list that is planned for `rig` and drawn by this hardware.
float error_on_real_rig(const real_rig_t *real, const rig_t *rig, const display_list_t *list);

// A camera that a user might hold, with a seeded mixture of the faults that should do no harm.
camera_t random_camera(uint64_t *seed);
