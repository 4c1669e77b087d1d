// play_clock.h: when an output's samples will be heard, for a driver whose own figure wanders. That
// of ALSA's PulseAudio plugin is off by tens of milliseconds for long after a gap. A callback is
// never early, so the earliest of the recent ones show the device's clock. The driver's figure is
// only averaged, for the delay that lies beyond its buffer.
#pragma once

// Start with a zeroed one at each opening.
typedef struct {
    double served_s;
    // By the system clock, when the signal would have begun: the earliest that two spans of
    // callbacks imply, of which the newer ends at `span_ends_s`.
    double older_start_s, newer_start_s, span_ends_s;
    double delay_s, averaged_s;
} play_clock_t;

// Takes a callback at `now_s` for `length_s` of signal, which the driver says will be heard after
// `delay_s`. Returns when its first sample will be.
double play_clock_heard_s(play_clock_t *clock, double now_s, double length_s, double delay_s);
