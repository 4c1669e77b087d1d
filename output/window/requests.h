// requests.h: the events that mean the same in every program's window.
#pragma once

union SDL_Event;

typedef enum {
    WINDOW_NO_REQUEST,
    WINDOW_ARM,    // Ctrl+L
    WINDOW_DISARM, // Esc
    WINDOW_STOP,   // Delete
    WINDOW_CLOSE,  // the close button, or Q
} window_request_t;

window_request_t window_request_of(const union SDL_Event *event);
