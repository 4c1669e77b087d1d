// display_loss.h: keeps the loss of an X server from ending the program on the spot. All of SDL's
// windows share one connection, so this holds for the whole process. It needs libX11 1.7. Other
// kinds of display send SDL_QUIT instead. These calls belong on the main thread.
#pragma once

#include <stdbool.h>

struct SDL_Window;

// While any window is watched, an SDL call that finds the connection broken notes that and returns.
void display_loss_watch(struct SDL_Window *window);

// Once for each watch. The last gives Xlib its former handlers back.
void display_loss_unwatch(void);

// Once it is true, no call to SDL's video or to SDL_Quit is safe.
bool display_is_lost(void);
