// limiter.h: keeps a sum of sounds from -1 to 1 by turning it down for a moment, where clipping
// would distort it. What stays within that range passes unchanged.
#pragma once

#include <math.h>
#include <stdint.h>

// A zeroed one is open.
typedef struct {
    float cut;     // 1 less the gain
    uint32_t hold; // samples until it begins to open again
} limiter_t;

// It holds for a cycle of the lowest bass, and opens fully within a second.
static inline void limiter_apply(limiter_t *limiter, float *stereo, uint32_t rate_hz)
{
    if (limiter->hold > 0) {
        limiter->hold--;
    } else {
        limiter->cut = fmaxf(0, limiter->cut - 1 / (float)rate_hz);
    }
    const float peak = fmaxf(fabsf(stereo[0]), fabsf(stereo[1]));
    if (peak * (1 - limiter->cut) > 1) {
        limiter->cut = 1 - 1 / peak;
        limiter->hold = rate_hz / 20;
    }
    for (int c = 0; c < 2; c++) {
        stereo[c] = fmaxf(-1, fminf(stereo[c] * (1 - limiter->cut), 1));
    }
}
