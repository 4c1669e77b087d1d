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

// What happens on one tick alone. A capital from A to Z is an event too: that letter was typed.
// Replays hold these numbers.
typedef enum {
    EVENT_NONE,
    EVENT_LOOKED_AWAY, // the window has lost the focus, or its help covers the game
    EVENT_QUIT,
    EVENT_KEY_CHOSEN, // or the choice was given up
    EVENT_RUB_OUT,
    EVENT_ENTER,
    EVENT_COUNT
} input_event_t;

static inline bool event_is_letter(unsigned event)
{
    return event >= 'A' && event <= 'Z';
}

// Axes run from -INPUT_AXIS_MAX to INPUT_AXIS_MAX, y up.
typedef struct {
    uint8_t buttons[PLAYER_COUNT]; // those held. A game for one player takes both sets
    bool pointer_down;
    int16_t pointer_x, pointer_y; // mouse or finger; the axis's end is display-list coordinate 1
    int16_t stick_x, stick_y;     // zero inside the dead zone
    uint8_t event;                // an input_event_t or a letter. Only the cabinet heeds it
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

// What the front end should make of the keyboard.
typedef enum {
    KEYBOARD_BUTTONS,  // keys are buttons, and the quit key quits
    KEYBOARD_IN_GAME,  // the same, but the quit key gives EVENT_QUIT
    KEYBOARD_ANSWERS,  // the same, and Y and N are typed
    KEYBOARD_SPELLS,   // letters are typed, and Backspace and Enter give their events
    KEYBOARD_CHOOSING, // the next key is bound to a button, and gives EVENT_KEY_CHOSEN
} keyboard_use_t;

typedef struct {
    keyboard_use_t use;
    uint8_t player, button; // whose key is being chosen
} keyboard_t;
