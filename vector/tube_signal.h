// tube_signal.h: what the kinds of rig that draw on a tube have in common.
#pragma once

#include "vector/rig.h"

// Applies the rig's Z offset, gain and inversion.
float tube_z_level(const rig_t *rig, float brightness);

// Takes the point to the device, within its full scale, and leaves the colour.
beam_sample_t tube_ready_made(const rig_t *rig, beam_sample_t given, bool sized);
