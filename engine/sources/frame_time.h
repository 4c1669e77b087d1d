// frame_time.h: which frame of an animation, or tick of a game, a refresh shows.
#pragma once

#include "core/input.h"
#include "vector/rig.h"

// A refresh starts on a whole sample, and so up to one early. This slack keeps frame k on refresh k
// when the two rates are equal.
enum { FRAME_SLACK_SAMPLES = 2 };

// How many frames have ended by `time_s`; a whole number.
static inline double frames_gone_by(double time_s, double fps, const rig_t *rig)
{
    return floor((time_s + (double)FRAME_SLACK_SAMPLES / rig->rate_hz) * fps);
}

// A time that is a whole number of ticks counts as that, however it was rounded.
static inline uint64_t ticks_gone_by(double time_s)
{
    return (uint64_t)(time_s * TICKS_PER_SECOND + 1e-4);
}
