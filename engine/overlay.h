// overlay.h: what every front end does with a window: it shows the laser's state and the engine's
// figures over the picture, and obeys the laser's keys. These calls belong on the main thread.
#pragma once

#include "engine/engine.h"
#include "output/window/window.h"

// The window among its sinks, or NULL.
window_t *engine_window(const engine_t *engine);

// Lines for the help overlay: the keys that darken a laser, if there is one.
const char *engine_laser_help(const engine_t *engine);

// Returns whether the request was for a laser, and there is one.
bool engine_obey_laser_key(engine_t *engine, window_request_t request);

// For when display_is_lost. A show's devices go on without the window. Any other run has lost its
// picture or its keys, so it quits, and engine_join fails.
void engine_lose_display(engine_t *engine);

// Draws the window's next picture if it is due. The caller's overlay gives the help and the shapes.
void engine_present(engine_t *engine, window_t *window, overlay_t overlay);
