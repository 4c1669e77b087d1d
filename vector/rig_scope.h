// rig_scope.h: the part of a rig that describes a sound card and an oscilloscope.
#pragma once

#include <stdbool.h>

typedef enum {
    AC_HOLD_CENTRE, // spends time off the screen to hold the picture still, and cancels the sag
    AC_SAG_ONLY,    // cancels the sag alone, for a scope with no room off the screen
} ac_mode_t;

// The filter inside the card's DAC.
typedef enum {
    FILTER_LINEAR,  // linear-phase: it rings before a jump and after it
    FILTER_MINIMUM, // minimum-phase: it rings only afterwards, and more strongly
    FILTER_NONE,    // each sample is held, and the three numbers of the filter have no effect
} filter_kind_t;

typedef struct {
    float highpass_hz; // corner of the card's AC coupling; 0 if it passes DC
    float lowpass_hz;  // corner of a first-order low-pass after the DAC; 0 for none
    filter_kind_t filter;
    float filter_cutoff;  // the middle of the filter's slope, as a share of the rate
    float filter_edge;    // half the width of that slope, likewise
    float filter_stop_db; // the depth of its stop band, which matters only to a minimum phase
    ac_mode_t ac_mode;
    // The Z channel carries z_offset + z_gain * brightness, or * (1 - brightness) if inverted.
    float z_gain, z_offset;
    bool z_invert;
    float z_delay_us; // signed; positive sends Z later
} scope_rig_t;
