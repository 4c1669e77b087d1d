// presses.h: the buttons of both players, as the guide's steps want them for one tick.
#pragma once

#include "core/input.h"

enum {
    BUTTONS_ACROSS = BUTTON_LEFT | BUTTON_RIGHT,
    BUTTONS_UPRIGHT = BUTTON_THRUST | BUTTON_HYPERSPACE,
    BUTTONS_ONWARDS = BUTTON_START | BUTTON_FIRE,
};

// A zeroed one has nothing held.
typedef struct {
    unsigned held, pressed; // `pressed` were not held a tick ago
    unsigned held_ticks;    // since `held` last changed
} presses_t;

static inline presses_t presses_next(presses_t last, tick_input_t input)
{
    const unsigned held = input.buttons[0] | input.buttons[1];
    return (presses_t){ .held = held,
                        .pressed = held & ~last.held,
                        .held_ticks = held == last.held ? last.held_ticks + 1 : 0 };
}
