// demo_game.h: one whole game of a demo's pilot, planned for a rig.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t score;
    double length_s, slowest_hz, mean_hz;
    size_t dropped_segments;
} demo_game_t;

// It plans a picture every `step_s`, or every refresh if that is 0.
demo_game_t demo_game_play(const char *game, uint64_t seed, const char *profile, double step_s);
