// ui.h: the main thread of a live run: SDL's events, the controls and the window.
#pragma once

#include "app/service.h"
#include "app/ui/controls.h"
#include "app/ui/rehearsal.h"
#include "app/ui/remembered.h"
#include "engine/engine.h"

// A zeroed one may be closed.
typedef struct {
    bool started;     // SDL is
    bool told_ctrl_l; // that game keys do not arm
    controls_t controls;
    remembered_t remembered;
    rehearsal_t rehearsal; // its transport is NULL unless a show has the window
    bool is_playable;      // when the help was written
    engine_t *engine;
    window_t *window;      // the engine's or the next; NULL with no display. Pads work all the same
    window_t *keys_window; // takes the keys when no window shows the beam
    display_list_t touch_shapes;
    char help[2048];
} ui_t;

// Reads the keys from desc->keys_path, makes the controls the input of `desc`, and gives it the
// user's settings and the advice on arming.
bool ui_open(ui_t *ui, engine_desc_t *desc, problem_t *problem);

// Call it after engine_close.
void ui_close(ui_t *ui);

// Takes the open engine's window. Without one, it opens a small one for the keys, if there is a
// display and the run is attended.
void ui_attach(ui_t *ui, engine_t *engine);

// Serves the user until the engine has ended, and ends it if they ask. If the display goes away it
// may return as soon as the engine has been told to quit.
void ui_serve(ui_t *ui, service_t *service);
