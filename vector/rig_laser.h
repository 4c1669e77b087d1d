// rig_laser.h: the part of a rig that describes a laser projector, its wall and its limits.
#pragma once

#include <stddef.h>

#include "vector/geometry.h"

enum { KEEP_OUT_MAX_ZONES = 16, KEEP_OUT_MAX_CORNERS = 16 };

// A polygon that the lit beam never enters, in device coordinates.
typedef struct {
    point_t corners[KEEP_OUT_MAX_CORNERS];
    size_t corner_count;
} keep_out_t;

// A second-order servo with limits. Lengths are device units: the full field is 2 wide.
typedef struct {
    float natural_hz, damping;
    float max_speed_per_s, max_accel_per_s2;
    float input_lag_us; // of the first-order filter at the driver's input
    float coil_lag_us;  // of the acceleration, inside the loop; first-order too
} scanner_t;

// Power p > 0 is sent as threshold + (gain - threshold) * p^gamma.
typedef struct {
    float threshold, gain, gamma;
} diode_t;

typedef struct {
    scanner_t scanner_x, scanner_y; // of the device's axes
    float diode_lag_us;             // how late the light follows its signal
    float feed_forward;             // 0..1: how much of the servo's inverse is applied
    float colour_delay_us;          // signed, on top of what the planner works out from the lags
    diode_t red, green, blue;
    bool substitute_colours; // the diodes that there are stand in for those whose gain is 0

    point_t keystone[4]; // where the corners go: top left, top right, bottom right, bottom left
    float pincushion_x, pincushion_y, rotation_deg;

    // The guard's thresholds. Its limits on speed and peak acceleration are the scanners'.
    float max_power;  // 0..1
    float max_range;  // of either axis, in device units
    float max_strain; // a mirror's RMS acceleration, as a share of its peak
    float still_size, still_ms;
    float keep_out_margin;
    keep_out_t keep_out[KEEP_OUT_MAX_ZONES];
    size_t keep_out_count;
} laser_rig_t;
