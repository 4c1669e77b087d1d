// refresh.h: chooses how many samples each frame gets.
#pragma once

#include "vector/rig.h"

// A slower refresh flickers.
enum { REFRESH_STEADY_HZ = 30 };

// A zeroed one is at the start of the signal.
typedef struct {
    uint64_t owed; // at a fixed refresh: the part of a sample carried over, as a whole numerator
    size_t count;  // otherwise: the length of the last frame,
    size_t roomy_frames; // how many in a row could have been shorter,
    size_t most_wanted;  // and the longest that any of those wanted
} refresh_t;

// The most samples that a picture can count on in every frame; at least 1.
size_t refresh_budget(const rig_t *rig);

// The length of the next frame, for a picture that would like `wanted` samples. An adaptive refresh
// holds still through small changes, and quickens only once a picture has stayed lighter for a
// while, or is far lighter. A fixed one ignores `wanted`, and never drifts.
size_t refresh_next(refresh_t *refresh, const rig_t *rig, size_t wanted);
