// keymap.h: which key does what, from the defaults and the user's keys.ini.
#pragma once

#include <SDL.h>

#include "base/ini_edit.h"
#include "core/input.h"

enum { KEYMAP_MAX_BINDINGS = 64 };

#define KEYMAP_FILE_NAME "keys.ini"

// What a key does that is no game's button.
typedef enum { KEY_IS_BUTTON, KEY_QUITS, KEY_SOFTER, KEY_LOUDER, KEY_MUTES } key_job_t;

typedef struct {
    SDL_Keycode key;
    uint8_t action; // an index into keymap.c's table
    uint8_t player;
    uint8_t button; // 0 unless that is its job
    key_job_t job;
    bool chosen; // by the user
} binding_t;

typedef struct {
    binding_t bindings[KEYMAP_MAX_BINDINGS];
    size_t count;
    key_names_t names; // for the hints that the beam draws
} keymap_t;

// The defaults, changed by the file at `path` if there is one. `path` may be NULL.
bool keymap_load(keymap_t *keymap, const char *path, problem_t *problem);

// NULL if the key has no action.
const binding_t *keymap_find(const keymap_t *keymap, SDL_Keycode key);
bool keymap_has_key(const keymap_t *keymap, SDL_Keycode key);

// Gives a button this key in place of its first one, which goes to any button that had the key.
// Adds to `edit` what brings the file into line. On failure nothing is changed. On success
// `problem` tells of that other button, or is empty.
bool keymap_rebind(keymap_t *keymap, int player, unsigned button, SDL_Keycode key, ini_edit_t *edit,
                   problem_t *problem);

// Writes a line of "KEYS\tmeaning" for each action, but for the buttons and the volume only if they
// are of use.
void keymap_describe(const keymap_t *keymap, bool has_buttons, bool has_sound, FILE *out);
