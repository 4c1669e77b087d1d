// loopback_analysis.h: the test signal for a sound card, and what a recording of it tells.
// The signal is a chord of whole-numbered frequencies that repeats every second, so any second of
// the recording will do, and the delay between playing and recording need not be known.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/report.h"
#include "vector/geometry.h"

enum { LOOPBACK_AXES = 2, LOOPBACK_MIN_RATE_HZ = 4000 };

typedef struct {
    double highpass_hz; // 0 if the path passes DC
    double gain;        // well above the corner
    bool inverted;
} loopback_axis_t;

typedef struct {
    loopback_axis_t axes[LOOPBACK_AXES]; // X, then Y
    double skew_us;                      // by how much Y arrives after X
    bool crossed;                        // X came back on the right, and Y on the left
} loopback_result_t;

point_t loopback_signal(double time_s);

// `recording` is left and right in turn, at least a second long, and ends while the signal still
// plays. A first-order high-pass at `input_highpass_hz` is taken out of the result.
bool loopback_analyse(const float *recording, size_t count, uint32_t rate_hz,
                      double input_highpass_hz, loopback_result_t *result, problem_t *problem);
