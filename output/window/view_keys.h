// view_keys.h: what the window's own keys change.
#pragma once

#include <SDL.h>

#include "output/phosphor/tube.h"
#include "output/window/view.h"

typedef struct {
    window_view_t view;
    bool shows_help, shows_status, shows_order;
    bool uncorrected;
    size_t knob; // the one that Page Up and Page Down turn
} view_state_t;

enum { FEEDBACK_SIZE = 256 };

// Lines of "KEYS\tmeaning", for a window that shows the beam, one that does so for a show, and one
// that does not.
extern const char VIEW_KEYS_HELP[], VIEW_KEYS_HELP_IN_SHOW[], VIEW_KEYS_HELP_KEYS_ONLY[];

// Acts on a key and says what it did, or gives "" if that is plain to see. `initial` is what the
// reset key goes back to. Returns false if the key is not one of these.
bool view_keys_press(view_state_t *state, const window_view_t *initial, SDL_Keycode key,
                     char feedback[FEEDBACK_SIZE]);

look_t view_look(const window_view_t *view);
