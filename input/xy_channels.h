// xy_channels.h: what the channels of X-Y audio mean, and how they become a rig's samples.
#pragma once

#include "base/report.h"
#include "vector/rig.h"

// A sample's signals, whatever channels they came from, are X, Y, red, green and blue.
enum { XY_SIGNALS = 5 };

// The meanings of the first `count` channels. Any others are passed over.
typedef struct {
    channel_t channels[RIG_MAX_CHANNELS];
    size_t count;
} xy_layout_t;

// Two channels are X and Y, the third of three or four is Z, and five or more begin X Y R G B.
xy_layout_t xy_layout_usual(size_t channel_count);

// Fails unless it has X and Y, and no signal twice.
bool xy_layout_check(const xy_layout_t *layout, problem_t *problem);

bool xy_layout_has(const xy_layout_t *layout, signal_t signal);

// Writes the signals of `count` samples that are `stride` values apart, with no limit on their
// range. Without colours the beam is white at the level of Z. With them Z only blanks, since it
// repeats their brightness.
void xy_layout_read(const xy_layout_t *layout, const float *values, size_t stride, size_t count,
                    float *signals);

// Turns signals into what this rig can show of them. A laser's size and wall apply as well.
void xy_signals_to_beam(const rig_t *rig, const float *signals, size_t count,
                        beam_sample_t *samples);
