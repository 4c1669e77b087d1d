// window.h: the SDL window that shows the beam as glowing phosphor.
// Everything here runs on the main thread, apart from the sink, which the beam thread writes to.
// Once display_is_lost, a window can only be closed.
#pragma once

#include "output/sink.h"
#include "output/window/display_loss.h"
#include "output/window/requests.h"
#include "output/window/view.h"

typedef struct window window_t;

typedef struct {
    const rig_t *rig;
    view_desc_t view;
    pane_list_t panes;
    bool keys_only; // a small window that takes the keys and shows the overlay, but no beam
    reporter_t reporter;
} window_desc_t;

// What is drawn over the picture, and never by the beam. Text is UTF-8; any pointer may be NULL.
typedef struct {
    const char *banner;           // always shown, and in the title: the laser's state
    bool alarm;                   // the banner is red
    const char *note;             // at the foot, unless the window has news of its own
    const char *time;             // a show's, in the bottom left corner
    const char *error;            // at the foot in red, on as many lines as it needs
    const char *status;           // lines for the status overlay
    const char *help;             // lines of "KEYS\tmeaning", shown with the window's own keys
    bool has_transport;           // so the caller has taken the keys that step and skip
    const display_list_t *shapes; // touch buttons; -1..1 spans the whole window on each axis
} overlay_t;

// The window's title starts with "beamcade". Returns NULL on failure, which includes no display.
window_t *window_open(const window_desc_t *desc, problem_t *problem);

// Accepts NULL. A sink's window is closed with the sink instead.
void window_close(window_t *window);

// The window of a sink that window_sink_open opened, or NULL for any other. Writing to that sink
// never waits: frames that the window does not take are dropped.
window_t *window_of_sink(const sink_t *sink);

// Acts on the window's own keys and on resizing. Returns true if the event was one of its keys.
bool window_handle_event(window_t *window, const union SDL_Event *event);

window_view_t window_view(const window_t *window);
void window_set_view(window_t *window, const window_view_t *view);

// In the units of window_size. It stays within the screen.
void window_resize(window_t *window, int width, int height);

bool window_shows_help(const window_t *window);

// Whether F9 has just chosen a knob, or it is still being turned.
bool window_is_turning_knob(const window_t *window);

// Shows the words at the foot for a moment.
void window_say(window_t *window, const char *words);

typedef struct {
    void (*hear)(void *context, window_request_t request);
    void *context;
} window_listener_t;

// These two are for a guest in a program whose events are not ours to read. The listener hears of
// this window's requests as SDL first sees them, even if the program then takes the event itself.
void window_listen(window_t *window, window_listener_t listener);

// Takes this window's events, and no others, and acts on its own keys. It never waits.
void window_take_events(window_t *window);

// How long the caller may wait for events before the next picture is due.
int window_due_in_ms(const window_t *window);

// Draws the next picture if it is due and can be seen. Returns whether it did.
bool window_present(window_t *window, const overlay_t *overlay);

// The size in the units of SDL's mouse events.
point_t window_size(const window_t *window);

// From a place in those units to the source's coordinates, which for a show are its canvas's.
point_t window_to_scene(const window_t *window, point_t position);
