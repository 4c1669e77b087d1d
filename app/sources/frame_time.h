// frame_time.h: which frame of an animation a refresh shows.
#pragma once

#include "vector/rig.h"

// How many frames have ended by `time_s`; a whole number. A refresh starts on a whole sample, and
// so up to one early: the slack keeps frame k on refresh k when the two rates are equal.
static inline double frames_gone_by(double time_s, double fps, const rig_t *rig)
{
    const double slack_samples = 2;
    return floor((time_s + slack_samples / rig->rate_hz) * fps);
}
