// rig_scope.h: the part of a rig that describes a sound card and an oscilloscope.
#pragma once

#include <stdbool.h>

typedef enum {
    AC_HOLD_CENTRE, // spends time off the screen to hold the picture still, and cancels the sag
    AC_SAG_ONLY,    // cancels the sag alone, for a scope with no room off the screen
} ac_mode_t;

typedef struct {
    float highpass_hz; // corner of the card's AC coupling; 0 if it passes DC
    float lowpass_hz;  // corner of a first-order low-pass after the DAC; 0 for none
    float filter_edge; // half the width of the DAC filter's slope, as a share of the rate
    ac_mode_t ac_mode;
    // The Z channel carries z_offset + z_gain * brightness, or * (1 - brightness) if inverted.
    float z_gain, z_offset;
    bool z_invert;
    float z_delay_us; // signed; positive sends Z later
} scope_rig_t;
