// desktop.h: an SDL window that shows a canvas.
#pragma once

#include <SDL.h>

#include "output/phosphor/canvas.h"

// Starts SDL's video subsystem, which desktop_close ends. NULL on failure, as with no display.
SDL_Window *desktop_open(int width, int height, bool fullscreen, problem_t *problem);

// Accepts NULL. If the display is lost, SDL is left as it is.
void desktop_close(SDL_Window *window);

// 0 for an event that is meant for no window.
Uint32 desktop_window_id_of(const SDL_Event *event);

// Takes the oldest event that is meant for this window, and leaves those of a program's other
// windows in SDL's queue. Returns false if there is none.
bool desktop_take_event(SDL_Window *window, SDL_Event *event);

bool desktop_is_visible(SDL_Window *window);

// The time between two refreshes of the monitor that the window is on.
double desktop_period_s(SDL_Window *window);

// The size of canvas that suits the window now. For a very large window it is a whole fraction.
SDL_Point desktop_canvas_size(SDL_Window *window);

// Stretches the canvas over the window.
void desktop_show(SDL_Window *window, const canvas_t *canvas);

// It is centred afresh, and stays within the screen, which may be smaller than the last one was.
void desktop_resize(SDL_Window *window, int width, int height);

bool desktop_is_fullscreen(SDL_Window *window);
void desktop_set_fullscreen(SDL_Window *window, bool fullscreen);
