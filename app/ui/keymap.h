// keymap.h: which key does what, from the defaults and the user's keys.ini.
#pragma once

#include <SDL.h>

#include "base/report.h"
#include "core/input.h"

enum { KEYMAP_MAX_BINDINGS = 64 };

typedef struct {
    SDL_Keycode key;
    uint8_t action; // an index into keymap.c's table
    uint8_t player;
    uint8_t button; // 0 quits
    bool chosen;    // by the user
} binding_t;

typedef struct {
    binding_t bindings[KEYMAP_MAX_BINDINGS];
    size_t count;
    key_names_t names; // for the hints that the beam draws
} keymap_t;

// The defaults, changed by the file at `path` if there is one. `path` may be NULL.
bool keymap_load(keymap_t *keymap, const char *path, problem_t *problem);

// Writes a line of "KEYS\tmeaning" for each action or, outside the games, for quitting alone.
void keymap_describe(const keymap_t *keymap, bool for_games, FILE *out);
