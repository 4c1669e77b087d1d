// coupling.h: undoes a card's AC coupling, by adding to the signal what its capacitor will take.
// That is the signal's running integral, which stays bounded only if the signal's mean is zero.
#pragma once

#include "vector/rig.h"
#include "vector/scope/timeline.h"

// A zeroed one is at the start of the signal.
typedef struct {
    double charge[2]; // of the capacitors of X and Y, in device units
    point_t mean;     // that the next frame's centring aims for, to keep the charge in range
    float shrink;     // 0..1: how much the picture has been made smaller so as not to clip
} coupling_t;

// What the next frame has to do off the screen. Its reach is 0 if the rig is DC-coupled, corrects
// only the sag, or is set to a size that leaves no room off the screen.
centring_t coupling_centring(const coupling_t *coupling, const rig_t *rig);

// Corrects a frame in device coordinates. A frame with no centring is moved to make its mean zero.
// The result never clips: a picture that would is shrunk.
void coupling_correct(coupling_t *coupling, const rig_t *rig, beam_sample_t *samples, size_t count);
