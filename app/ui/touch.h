// touch.h: the buttons on a touch screen. Places run from 0 to 1 across the window, y down.
// A button belongs to the finger that began on it until that finger lifts, and is pressed only
// while that finger is inside it.
#pragma once

#include <SDL.h>

#include "core/input.h"
#include "vector/display_list.h"

enum { MAX_TOUCH_BUTTONS = 11 };

typedef struct {
    point_t centre, half_size;
    uint8_t player, button;
    bool owned, pressed;
    SDL_TouchID device;
    SDL_FingerID finger;
} touch_button_t;

// A zeroed one has no buttons.
typedef struct {
    touch_layout_t layout;
    touch_button_t buttons[MAX_TOUCH_BUTTONS];
    size_t count;
} touch_t;

// Places the buttons for a window of this width / height. Another layout lets go of all fingers.
void touch_arrange(touch_t *touch, touch_layout_t layout, float aspect);

// Returns whether the finger is a button's business, and so not the pointer.
bool touch_handle_finger(touch_t *touch, const SDL_TouchFingerEvent *finger);

void touch_release_all(touch_t *touch);

// Adds the pressed buttons to `input`.
void touch_read(const touch_t *touch, tick_input_t *input);

// Adds their shapes, with -1..1 across the window and y up.
void touch_draw(const touch_t *touch, display_list_t *list);
