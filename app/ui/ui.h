// ui.h: the main thread of a live run: SDL's events, the window and what is drawn over it.
#pragma once

#include "app/ui/controls.h"
#include "engine/loop.h"

// A zeroed one may be freed.
typedef struct {
    const options_t *options;
    reporter_t reporter;
    bool started; // SDL is
    controls_t controls;
    window_t *window; // NULL with no display; pads work all the same
    bool shows_beam;
    display_list_t touch_shapes;
    char help[2048];
} ui_t;

bool ui_init(ui_t *ui, const options_t *options, reporter_t reporter, problem_t *problem);
void ui_free(ui_t *ui);

// Opens the one window that shows a beam, and gives its sink.
bool ui_open_window(ui_t *ui, const rig_t *rig, sink_t *sink, problem_t *problem);

// Opens a small window for the keys, if there is none yet and there is a display.
void ui_open_keys_window(ui_t *ui, const rig_t *rig);

// Serves the user until the beam thread has finished. Sets `quit` when they ask for that.
// If the display goes away it sets `quit` and returns false at once, unless `outlasts_display`.
bool ui_attend(ui_t *ui, beam_loop_t *loop, bool outlasts_display, atomic_bool *quit);
