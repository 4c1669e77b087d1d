#include "engine/profile/keys.h"

const profile_key_t COMMON_KEYS[] = {
    { "kind", KEY_CHOICE, RIG_FIELD(kind), "scope", .choices = RIG_KIND_NAMES },
    { "rate", KEY_WHOLE, RIG_FIELD(rate_hz), "48000", .low = 1000, .high = 768000 },
    { "refresh_min", KEY_NUMBER, RIG_FIELD(refresh_min_hz), "40", .low = 5, .high = 240 },
    { "refresh_max", KEY_NUMBER, RIG_FIELD(refresh_max_hz), "60", .low = 5, .high = 240 },
    { "latency_ms", KEY_NUMBER, RIG_FIELD(latency_ms), "40", .low = 2, .high = 500 },
    { "size", KEY_NUMBER, RIG_FIELD(size), "0.9", .low = 0.01, .high = 1 },
    { "flip_x", KEY_SWITCH, RIG_FIELD(flip_x), .initial = "no" },
    { "flip_y", KEY_SWITCH, RIG_FIELD(flip_y), .initial = "no" },
    { "swap_xy", KEY_SWITCH, RIG_FIELD(swap_xy), .initial = "no" },
    { "x_gain", KEY_NUMBER, RIG_FIELD(x.gain), "1", .low = 0.1, .high = 2 },
    { "y_gain", KEY_NUMBER, RIG_FIELD(y.gain), "1", .low = 0.1, .high = 2 },
    { "x_offset", KEY_NUMBER, RIG_FIELD(x.offset), "0", .low = -1, .high = 1 },
    { "y_offset", KEY_NUMBER, RIG_FIELD(y.offset), "0", .low = -1, .high = 1 },
    { "x_delay_us", KEY_NUMBER, RIG_FIELD(x.delay_us), "0", .low = -500, .high = 500 },
    { "y_delay_us", KEY_NUMBER, RIG_FIELD(y.delay_us), "0", .low = -500, .high = 500 },
    { "channels", KEY_CHANNELS, RIG_FIELD(channels), .initial = "x y" },
    { "device", KEY_DEVICE, RIG_FIELD(device), .initial = "" },
    { "reorder", KEY_SWITCH, RIG_FIELD(reorder), .initial = "yes" },
    { "corrections", KEY_SWITCH, RIG_FIELD(corrections), .initial = "yes" },
    { 0 },
};
