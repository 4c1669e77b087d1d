// two_clocks.h: a simulated beam and loudspeaker whose clocks differ, with the real follower
// between them. Both call late by up to 8 ms, and the figures that they give are off by up to 3 ms.
#pragma once

#include "tests/support/test.h"

typedef struct {
    double length_s;
    double beam_ppm;  // by how much its clock is faster than the loudspeaker's
    uint32_t rate_hz; // of the loudspeaker
    double trouble_s; // this often the beam and the loudspeaker in turn have a gap; 0 for never
    bool
        plays_signal; // whose phase tells the place. Otherwise the queue is counted, which is quick
} two_clocks_t;

// The first two leave out the start, and the 0.6 s after each gap.
typedef struct {
    double worst_error_ms; // between the sound and the picture
    double worst_cents;    // between the pitch in one half second and in the next
    double steepest_step;  // from one sample to the next
    unsigned jumps;
} sync_figures_t;

sync_figures_t two_clocks_run(const two_clocks_t *desc);
