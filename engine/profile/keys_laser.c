#include "engine/profile/keys.h"

#define SCANNER_KEY(name, field, key_role, ...)                                                    \
    {                                                                                              \
        name, KEY_NUMBER, RIG_FIELD(laser.field), __VA_ARGS__, .role = (key_role)                  \
    }

// The three rows for one figure of the scanners.
#define SCANNER_KEYS(name, member, ...)                                                            \
    SCANNER_KEY(name, scanner_x.member, KEY_JOINT, __VA_ARGS__),                                   \
        SCANNER_KEY("x_" name, scanner_x.member, KEY_OF_X, __VA_ARGS__),                           \
        SCANNER_KEY("y_" name, scanner_y.member, KEY_OF_Y, __VA_ARGS__)

const profile_key_t LASER_KEYS[] = {
    SCANNER_KEYS("scanner_hz", natural_hz, "2500", .low = 200, .high = 10000),
    SCANNER_KEYS("scanner_damping", damping, "0.7", .low = 0.3, .high = 2),
    SCANNER_KEYS("scanner_speed", max_speed_per_s, "4000", .low = 100, .high = 20000),
    SCANNER_KEYS("scanner_accel", max_accel_per_s2, "3.5e7", .low = 1e5, .high = 5e8),
    SCANNER_KEYS("scanner_input_lag_us", input_lag_us, "0", .low = 0, .high = 200),
    SCANNER_KEYS("scanner_coil_lag_us", coil_lag_us, "0", .low = 0, .high = 200),
    { "diode_lag_us", KEY_NUMBER, RIG_FIELD(laser.diode_lag_us), "0", .low = 0, .high = 500 },
    { "feed_forward", KEY_NUMBER, RIG_FIELD(laser.feed_forward), "0.95", .low = 0, .high = 1 },
    { "colour_delay_us", KEY_NUMBER, RIG_FIELD(laser.colour_delay_us), "0", .low = -500,
      .high = 500 },
    { "red_threshold", KEY_NUMBER, RIG_FIELD(laser.red.threshold), "0", .low = 0, .high = 0.9 },
    { "red_gain", KEY_NUMBER, RIG_FIELD(laser.red.gain), "1", .low = 0, .high = 1 },
    { "red_gamma", KEY_NUMBER, RIG_FIELD(laser.red.gamma), "1", .low = 0.2, .high = 5 },
    { "green_threshold", KEY_NUMBER, RIG_FIELD(laser.green.threshold), "0", .low = 0, .high = 0.9 },
    { "green_gain", KEY_NUMBER, RIG_FIELD(laser.green.gain), "1", .low = 0, .high = 1 },
    { "green_gamma", KEY_NUMBER, RIG_FIELD(laser.green.gamma), "1", .low = 0.2, .high = 5 },
    { "blue_threshold", KEY_NUMBER, RIG_FIELD(laser.blue.threshold), "0", .low = 0, .high = 0.9 },
    { "blue_gain", KEY_NUMBER, RIG_FIELD(laser.blue.gain), "1", .low = 0, .high = 1 },
    { "blue_gamma", KEY_NUMBER, RIG_FIELD(laser.blue.gamma), "1", .low = 0.2, .high = 5 },
    { "substitute_colours", KEY_SWITCH, RIG_FIELD(laser.substitute_colours), .initial = "no" },
    { "top_left", KEY_POINT, RIG_FIELD(laser.keystone[0]), "-1 1", .low = -1, .high = 1 },
    { "top_right", KEY_POINT, RIG_FIELD(laser.keystone[1]), "1 1", .low = -1, .high = 1 },
    { "bottom_right", KEY_POINT, RIG_FIELD(laser.keystone[2]), "1 -1", .low = -1, .high = 1 },
    { "bottom_left", KEY_POINT, RIG_FIELD(laser.keystone[3]), "-1 -1", .low = -1, .high = 1 },
    { "pincushion_x", KEY_NUMBER, RIG_FIELD(laser.pincushion_x), "0", .low = -0.3, .high = 0.3 },
    { "pincushion_y", KEY_NUMBER, RIG_FIELD(laser.pincushion_y), "0", .low = -0.3, .high = 0.3 },
    { "rotation_deg", KEY_NUMBER, RIG_FIELD(laser.rotation_deg), "0", .low = -180, .high = 180 },
    { "max_power", KEY_NUMBER, RIG_FIELD(laser.max_power), "0.2", .low = 0, .high = 1 },
    { "max_range", KEY_NUMBER, RIG_FIELD(laser.max_range), "1", .low = 0.1, .high = 1 },
    { "max_strain", KEY_NUMBER, RIG_FIELD(laser.max_strain), "0.3", .low = 0.05, .high = 0.5 },
    { "still_size", KEY_NUMBER, RIG_FIELD(laser.still_size), "0.08", .low = 0.03, .high = 0.5 },
    { "still_ms", KEY_NUMBER, RIG_FIELD(laser.still_ms), "8", .low = 2, .high = 15 },
    { "keep_out_margin", KEY_NUMBER, RIG_FIELD(laser.keep_out_margin), "0.03", .low = 0.01,
      .high = 0.5 },
    { "keep_out", KEY_ZONE, RIG_FIELD(laser.keep_out), .low = -2, .high = 2 },
    { 0 },
};
