// input.h: all that the players do in one tick. A game is a function of its seed and these.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TICKS_PER_SECOND = 120, PLAYER_COUNT = 2, INPUT_AXIS_MAX = 32767 };
enum { BUTTON_COUNT = 8, KEY_NAME_BYTES = 11 };

// In menus, thrust is up and hyperspace is down.
typedef enum {
    BUTTON_LEFT = 1 << 0,
    BUTTON_RIGHT = 1 << 1,
    BUTTON_THRUST = 1 << 2,
    BUTTON_HYPERSPACE = 1 << 3,
    BUTTON_FIRE = 1 << 4,
    BUTTON_START = 1 << 5, // also pauses a running game, as a pad's Start does
    BUTTON_PAUSE = 1 << 6,
    BUTTON_BACK = 1 << 7,
} button_t;

// Axes run from -INPUT_AXIS_MAX to INPUT_AXIS_MAX, y up.
typedef struct {
    uint8_t buttons[PLAYER_COUNT]; // those held. A game for one player takes both sets
    bool pointer_down;
    int16_t pointer_x, pointer_y; // mouse or finger; the axis's end is display-list coordinate 1
    int16_t stick_x, stick_y;     // zero inside the dead zone
} tick_input_t;

// What the beam calls the key of each button, by the number of its bit, in UTF-8. An empty name
// stands for the key that is shipped.
typedef struct {
    char names[PLAYER_COUNT][BUTTON_COUNT][KEY_NAME_BYTES + 1];
} key_names_t;

// Which touch buttons the window should offer.
typedef enum {
    TOUCH_POINTER,     // none: a finger is the pointer
    TOUCH_ONE_PLAYER,  // left, right, thrust, fire
    TOUCH_TWO_PLAYERS, // the same, in a column at each side
} touch_kind_t;

typedef struct {
    touch_kind_t kind;
    bool hyperspace;
} touch_layout_t;
