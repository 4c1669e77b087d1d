// display_loss.h: keeps the loss of an X server from ending the program on the spot.
#pragma once

#include <SDL.h>
#include <stdbool.h>

// If the window's connection breaks, the SDL call in progress sets `lost` and returns. No call to
// SDL's video or to SDL_Quit is safe after that. It needs libX11 1.7. Other kinds of display send
// SDL_QUIT instead.
void display_loss_watch(SDL_Window *window, bool *lost);
