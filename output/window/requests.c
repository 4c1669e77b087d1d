#include "output/window/requests.h"

#include <SDL.h>

window_request_t window_request_of(const SDL_Event *event)
{
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_CLOSE) {
        return WINDOW_CLOSE;
    }
    if (event->type != SDL_KEYDOWN) {
        return WINDOW_NO_REQUEST;
    }
    const SDL_Keysym *key = &event->key.keysym;
    if (key->sym == SDLK_ESCAPE) {
        return WINDOW_DISARM;
    }
    if (key->sym == SDLK_DELETE) {
        return WINDOW_STOP;
    }
    if (key->sym == SDLK_l && key->mod & KMOD_CTRL && !event->key.repeat) {
        return WINDOW_ARM;
    }
    return key->sym == SDLK_q ? WINDOW_CLOSE : WINDOW_NO_REQUEST;
}
