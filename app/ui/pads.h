// pads.h: game controllers, which may come and go. They take the players' places in turn.
#pragma once

#include <SDL.h>

#include "base/report.h"
#include "core/input.h"

enum { MAX_PADS = 4 };

typedef struct {
    SDL_GameController *controller; // NULL in a free place
    SDL_JoystickID id;
    uint32_t buttons; // a bit for each SDL_GameControllerButton
    int16_t axes[SDL_CONTROLLER_AXIS_MAX];
} pad_t;

// A zeroed one has no pads.
typedef struct {
    pad_t places[MAX_PADS];
} pads_t;

void pads_handle_event(pads_t *pads, const SDL_Event *event, const reporter_t *reporter);

// Adds their buttons and sticks to `input`.
void pads_read(const pads_t *pads, tick_input_t *input);

void pads_close(pads_t *pads);
