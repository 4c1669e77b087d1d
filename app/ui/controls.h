// controls.h: keys, pads, mouse and fingers, gathered into the input of each tick.
// The main thread gives it events, and the beam thread takes ticks from its feed.
#pragma once

#include <SDL.h>

#include "app/ui/keymap.h"
#include "app/ui/pads.h"
#include "app/ui/touch.h"
#include "base/thread.h"
#include "engine/sources/source.h"
#include "output/window/window.h"

enum { SWITCH_COUNT = BUTTON_COUNT * PLAYER_COUNT + 1 }; // every button, and the pointer

enum { MOST_UNSEEN_EVENTS = 16 };

// What an event asks of the front end itself.
typedef struct {
    key_job_t job;          // for the volume
    SDL_Keycode chosen_key; // for the button that the keyboard's use names; 0 for none
} control_request_t;

typedef struct {
    keyboard_t keyboard;
    bool quit_is_unanswered; // a second press then quits, even if the game is stuck
    keymap_t keymap;
    bool key_held[KEYMAP_MAX_BINDINGS];
    pads_t pads;
    touch_t touch;
    bool touched; // a finger has been seen
    bool pointer_down, finger_points;
    SDL_FingerID pointing_finger;
    point_t pointer;
    transform_t game_placing; // the caller's: where a show has put the game; zeroed if nowhere
    bool quit_asked;
    reporter_t reporter;

    // Each tick shows one of a switch's unseen changes, so that no tap is too short to count.
    mutex_t lock;
    tick_input_t newest;
    uint8_t unseen_changes[SWITCH_COUNT];
    uint8_t unseen_events[MOST_UNSEEN_EVENTS]; // oldest first
    size_t unseen_event_count;
} controls_t;

// `keys_path` is as for keymap_load. The caller starts SDL's game controller subsystem.
bool controls_init(controls_t *controls, const char *keys_path, reporter_t reporter,
                   problem_t *problem);
void controls_free(controls_t *controls);

// `window` is NULL if there is no picture to point at.
control_request_t controls_handle_event(controls_t *controls, const SDL_Event *event,
                                        const window_t *window);

// Whether a player could press L with these modifiers held just by playing.
bool controls_play_with_ctrl_l(const controls_t *controls, unsigned modifiers);

void controls_use_keyboard(controls_t *controls, keyboard_t keyboard);

// Gives it to a tick of its own.
void controls_post_event(controls_t *controls, input_event_t event);

// As keymap_rebind, for the button that the keyboard's use names.
bool controls_rebind(controls_t *controls, SDL_Keycode key, ini_edit_t *edit, problem_t *problem);

void controls_arrange_touch(controls_t *controls, touch_layout_t layout, float aspect);

input_feed_t controls_feed(controls_t *controls);
