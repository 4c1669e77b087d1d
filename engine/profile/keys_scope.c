#include "engine/profile/keys.h"

const profile_key_t SCOPE_KEYS[] = {
    { "highpass_hz", KEY_NUMBER, RIG_FIELD(scope.highpass_hz), "0", .low = 0, .high = 20 },
    { "lowpass_hz", KEY_NUMBER, RIG_FIELD(scope.lowpass_hz), "0", .low = 0, .high = 1e6 },
    { "filter", KEY_CHOICE, RIG_FIELD(scope.filter), "linear", .choices = "linear minimum none" },
    { "filter_cutoff", KEY_NUMBER, RIG_FIELD(scope.filter_cutoff), "0.5", .low = 0.35,
      .high = 0.6 },
    { "filter_edge", KEY_NUMBER, RIG_FIELD(scope.filter_edge), "0.05", .low = 0.01, .high = 0.35 },
    { "filter_stop_db", KEY_NUMBER, RIG_FIELD(scope.filter_stop_db), "100", .low = 30,
      .high = 140 },
    { "ac_mode", KEY_CHOICE, RIG_FIELD(scope.ac_mode), "centre", .choices = "centre sag" },
    { "z_gain", KEY_NUMBER, RIG_FIELD(scope.z_gain), "1", .low = 0, .high = 2 },
    { "z_offset", KEY_NUMBER, RIG_FIELD(scope.z_offset), "0", .low = -1, .high = 1 },
    { "z_invert", KEY_SWITCH, RIG_FIELD(scope.z_invert), .initial = "no" },
    { "z_delay_us", KEY_NUMBER, RIG_FIELD(scope.z_delay_us), "0", .low = -500, .high = 500 },
    { 0 },
};
