#include "app/desk/keymap.h"

#include <string.h>
#include <unistd.h>

#include "app/ini_file.h"
#include "vector/geometry.h"

static const struct {
    const char *section, *name, *keys, *meaning;
    uint8_t player, button;
} ACTIONS[] = {
    { "player1", "left", "Left", "left", 0, BUTTON_LEFT },
    { "player1", "right", "Right", "right", 0, BUTTON_RIGHT },
    { "player1", "thrust", "Up", "thrust, or up", 0, BUTTON_THRUST },
    { "player1", "hyperspace", "Down", "hyperspace, or down", 0, BUTTON_HYPERSPACE },
    { "player1", "fire", "Space", "fire", 0, BUTTON_FIRE },
    { "player2", "left", "A", "left (player 2)", 1, BUTTON_LEFT },
    { "player2", "right", "D", "right (player 2)", 1, BUTTON_RIGHT },
    { "player2", "thrust", "W", "thrust (player 2)", 1, BUTTON_THRUST },
    { "player2", "hyperspace", "X", "hyperspace (player 2)", 1, BUTTON_HYPERSPACE },
    { "player2", "fire", "S", "fire (player 2)", 1, BUTTON_FIRE },
    { "general", "start", "Return, Keypad Enter", "start", 0, BUTTON_START },
    { "general", "pause", "P", "pause", 0, BUTTON_PAUSE },
    { "general", "back", "Escape, Backspace", "back", 0, BUTTON_BACK },
    { "general", "quit", "Q", "quit", 0, 0 },
};

static void remove_binding(keymap_t *keymap, size_t index)
{
    memmove(&keymap->bindings[index], &keymap->bindings[index + 1],
            (--keymap->count - index) * sizeof(binding_t));
}

static bool is_reserved(SDL_Keycode key)
{
    return key == SDLK_DELETE || (key >= SDLK_F1 && key <= SDLK_F12) ||
           (key > 0 && key < SDLK_DELETE && strchr("[]-=,.", (char)key));
}

// A key that the user chooses is taken from the action that has it by default.
static bool bind_key(keymap_t *keymap, size_t action, const char *name, bool chosen,
                     problem_t *problem)
{
    const SDL_Keycode key =
        SDL_strcasecmp(name, "Enter") == 0 ? SDLK_RETURN : SDL_GetKeyFromName(name);
    if (key == SDLK_UNKNOWN) {
        return FAIL(problem,
                    "there is no key \"%.40s\"; names are like A, Left, Space, Left Shift "
                    "and Keypad 4, with commas between them",
                    name);
    }
    if (is_reserved(key)) {
        return FAIL(problem, "%s belongs to the window or the emergency stop; choose another key",
                    name);
    }
    for (size_t i = keymap->count; i-- > 0;) {
        const binding_t *old = &keymap->bindings[i];
        if (old->key == key && old->chosen) {
            return FAIL(problem, "%s is already %s in [%s]", name, ACTIONS[old->action].name,
                        ACTIONS[old->action].section);
        }
        if (old->key == key) {
            remove_binding(keymap, i);
        }
    }
    if (keymap->count == KEYMAP_MAX_BINDINGS) {
        return FAIL(problem, "there are more than %d keys", KEYMAP_MAX_BINDINGS);
    }
    keymap->bindings[keymap->count++] =
        (binding_t){ key, (uint8_t)action, ACTIONS[action].player, ACTIONS[action].button, chosen };
    return true;
}

static bool bind_keys(keymap_t *keymap, size_t action, const char *names, bool chosen,
                      problem_t *problem)
{
    for (size_t i = keymap->count; i-- > 0;) {
        if (keymap->bindings[i].action == action && !keymap->bindings[i].chosen) {
            remove_binding(keymap, i);
        }
    }
    for (names += strspn(names, ", \t"); *names; names += strspn(names, ", \t")) {
        char name[64];
        size_t length = strcspn(names, ",");
        while (names[length - 1] == ' ' || names[length - 1] == '\t') {
            length--;
        }
        snprintf(name, sizeof name, "%.*s", (int)length, names);
        if (!bind_key(keymap, action, name, chosen, problem)) {
            return false;
        }
        names += length;
    }
    return true;
}

static bool take_entry(void *context, const ini_entry_t *entry, problem_t *problem)
{
    if (!entry->key) {
        return true;
    }
    for (size_t action = 0; action < COUNT_OF(ACTIONS); action++) {
        if (strcmp(entry->section, ACTIONS[action].section) == 0 &&
            strcmp(entry->key, ACTIONS[action].name) == 0) {
            return bind_keys(context, action, entry->value, true, problem);
        }
    }
    return FAIL(problem,
                "[%s] has no action \"%s\"; [player1] and [player2] have left, right, thrust, "
                "hyperspace and fire, and [general] has start, pause, back and quit",
                entry->section, entry->key);
}

bool keymap_load(keymap_t *keymap, const char *path, problem_t *problem)
{
    keymap->count = 0;
    for (size_t action = 0; action < COUNT_OF(ACTIONS); action++) {
        if (!bind_keys(keymap, action, ACTIONS[action].keys, false, problem)) {
            return false;
        }
    }
    return !path || access(path, F_OK) != 0 || ini_read_file(path, take_entry, keymap, problem);
}

void keymap_describe(const keymap_t *keymap, FILE *out)
{
    for (size_t action = 0; action < COUNT_OF(ACTIONS); action++) {
        for (size_t i = 0; i < keymap->count; i++) {
            if (keymap->bindings[i].action == action) {
                fprintf(out, "%s\t%s\n", SDL_GetKeyName(keymap->bindings[i].key),
                        ACTIONS[action].meaning);
                break;
            }
        }
    }
}
