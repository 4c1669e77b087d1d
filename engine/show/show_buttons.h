// show_buttons.h: the buttons that a show's visitors press, on pads, keys and the remote together.
#pragma once

#include "engine/sources/source.h"

// Set `pads`; the rest start at zero.
typedef struct {
    input_feed_t pads;
    uint8_t held[PLAYER_COUNT];    // by the remote
    uint8_t tapped[PLAYER_COUNT];  // and not yet seen by a game
    uint8_t pressed[PLAYER_COUNT]; // since the show last asked
    tick_input_t last;
} show_buttons_t;

void show_buttons_take_remote(show_buttons_t *buttons, const uint8_t held[PLAYER_COUNT],
                              const uint8_t pressed[PLAYER_COUNT]);

// The input of one tick.
tick_input_t show_buttons_next(show_buttons_t *buttons);

// Whether a button has gone down since the last call of either. The second is for when no layer is
// taking the input: it does that itself, and a game that is drawn before the next call gets the
// press.
bool show_buttons_were_pressed(show_buttons_t *buttons);
bool show_buttons_poll(show_buttons_t *buttons);
