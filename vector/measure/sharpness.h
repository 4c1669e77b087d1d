// sharpness.h: whether the camera was steady and in focus, judged by the pattern's rings.
#pragma once

#include "vector/measure/matcher.h"

typedef enum {
    SHARPNESS_GOOD,
    SHARPNESS_SHAKEN,
    SHARPNESS_BLURRED,
    SHARPNESS_UNKNOWN, // of one ring, which cannot be seen
} sharpness_t;

// The matcher must have just looked at the fitted path, which `warp` belongs to. What the rings
// cannot show counts as good.
sharpness_t sharpness_judge(const matcher_t *matcher, const warp_t *warp);
