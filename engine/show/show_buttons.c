#include "engine/show/show_buttons.h"

#include <string.h>

void show_buttons_take_remote(show_buttons_t *buttons, const uint8_t held[PLAYER_COUNT],
                              const uint8_t pressed[PLAYER_COUNT])
{
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        buttons->held[player] = held[player];
        buttons->tapped[player] |= pressed[player];
    }
}

// Only a fresh press counts, so that a button that is stuck cannot keep calling. Nor does Back,
// which is how a visitor leaves.
tick_input_t show_buttons_next(show_buttons_t *buttons)
{
    tick_input_t input = input_feed_next(&buttons->pads);
    for (size_t player = 0; player < PLAYER_COUNT; player++) {
        input.buttons[player] |= buttons->held[player] | buttons->tapped[player];
        buttons->tapped[player] = 0;
        buttons->pressed[player] |=
            (uint8_t)(input.buttons[player] & ~buttons->last.buttons[player] & ~BUTTON_BACK);
    }
    buttons->last = input;
    return input;
}

bool show_buttons_were_pressed(show_buttons_t *buttons)
{
    const bool pressed = buttons->pressed[0] || buttons->pressed[1];
    memset(buttons->pressed, 0, sizeof buttons->pressed);
    return pressed;
}

bool show_buttons_poll(show_buttons_t *buttons)
{
    show_buttons_next(buttons);
    memcpy(buttons->tapped, buttons->pressed, sizeof buttons->tapped);
    return show_buttons_were_pressed(buttons);
}
