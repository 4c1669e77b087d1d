// frame_time.h: which frame of an animation a refresh shows.
#pragma once

#include "vector/rig.h"

// A refresh starts on a whole sample, and so up to one early. This slack keeps frame k on refresh k
// when the two rates are equal.
enum { FRAME_SLACK_SAMPLES = 2 };

// How many frames have ended by `time_s`; a whole number.
static inline double frames_gone_by(double time_s, double fps, const rig_t *rig)
{
    return floor((time_s + (double)FRAME_SLACK_SAMPLES / rig->rate_hz) * fps);
}
