#include "app/ui/keymap.h"

#include <string.h>
#include <unistd.h>

#include "base/ini_file.h"
#include "vector/geometry.h"

static const struct {
    const char *section, *name, *keys, *meaning;
    uint8_t player, button;
    key_job_t job;
} ACTIONS[] = {
    { "player1", "left", "Left", "left", .player = 0, BUTTON_LEFT },
    { "player1", "right", "Right", "right", .player = 0, BUTTON_RIGHT },
    { "player1", "thrust", "Up", "thrust, or up", .player = 0, BUTTON_THRUST },
    { "player1", "hyperspace", "Down", "hyperspace, or down", .player = 0, BUTTON_HYPERSPACE },
    { "player1", "fire", "Space", "fire", .player = 0, BUTTON_FIRE },
    { "player2", "left", "A", "left (player 2)", .player = 1, BUTTON_LEFT },
    { "player2", "right", "D", "right (player 2)", .player = 1, BUTTON_RIGHT },
    { "player2", "thrust", "W", "thrust (player 2)", .player = 1, BUTTON_THRUST },
    { "player2", "hyperspace", "X", "hyperspace (player 2)", .player = 1, BUTTON_HYPERSPACE },
    { "player2", "fire", "S", "fire (player 2)", .player = 1, BUTTON_FIRE },
    { "general", "start", "Return, Keypad Enter", "start", .player = 0, BUTTON_START },
    { "general", "pause", "P", "pause", .player = 0, BUTTON_PAUSE },
    { "general", "back", "Escape, Backspace", "back", .player = 0, BUTTON_BACK },
    { "general", "quit", "Q", "quit", .job = KEY_QUITS },
    { "general", "softer", "9", "softer", .job = KEY_SOFTER },
    { "general", "louder", "0", "louder", .job = KEY_LOUDER },
    { "general", "mute", "M", "mute", .job = KEY_MUTES },
};

static void remove_binding(keymap_t *keymap, size_t index)
{
    memmove(&keymap->bindings[index], &keymap->bindings[index + 1],
            (--keymap->count - index) * sizeof(binding_t));
}

static bool is_reserved(SDL_Keycode key)
{
    return key == SDLK_DELETE || key == SDLK_PAGEUP || key == SDLK_PAGEDOWN ||
           (key >= SDLK_F1 && key <= SDLK_F12) ||
           (key > 0 && key < SDLK_DELETE && strchr("[]-=,.", (char)key));
}

static SDL_Keycode find_key(const char *name)
{
    static const char *const ALIASES[][2] = { { "Enter", "Return" },
                                              { "Esc", "Escape" },
                                              { "Semicolon", ";" } };
    for (size_t i = 0; i < COUNT_OF(ALIASES); i++) {
        if (SDL_strcasecmp(name, ALIASES[i][0]) == 0) {
            name = ALIASES[i][1];
        }
    }
    return SDL_GetKeyFromName(name);
}

static bool check_is_free(SDL_Keycode key, const char *name, problem_t *problem)
{
    if (is_reserved(key)) {
        return FAIL(problem, "%s belongs to the window or the emergency stop; choose another key",
                    name);
    }
    return true;
}

// A key that the user chooses is taken from the action that has it by default.
static bool bind_key(keymap_t *keymap, size_t action, const char *name, bool chosen,
                     problem_t *problem)
{
    const SDL_Keycode key = find_key(name);
    if (key == SDLK_UNKNOWN) {
        return FAIL(problem,
                    "there is no key \"%.40s\"; names are like A, Left, Space, Left Shift "
                    "and Keypad 4, with commas between them",
                    name);
    }
    if (!check_is_free(key, name, problem)) {
        return false;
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
    keymap->bindings[keymap->count++] = (binding_t){
        key,   (uint8_t)action, ACTIONS[action].player, ACTIONS[action].button, ACTIONS[action].job,
        chosen
    };
    return true;
}

// One item of a list. In quotes it may be a whole list itself, as in "A, B".
static bool bind_item(keymap_t *keymap, size_t action, text_span_t item, bool chosen,
                      problem_t *problem)
{
    char name[INI_LINE_MAX_BYTES + 1];
    if (find_key(span_copy(name, item)) != SDLK_UNKNOWN || item.start == item.end) {
        return bind_key(keymap, action, name, chosen, problem);
    }
    for (text_span_t inner; ini_next_item(&item, &inner);) {
        if (!bind_key(keymap, action, span_copy(name, inner), chosen, problem)) {
            return false;
        }
    }
    return true;
}

static void unbind_defaults(keymap_t *keymap, size_t action)
{
    for (size_t i = keymap->count; i-- > 0;) {
        if (keymap->bindings[i].action == action && !keymap->bindings[i].chosen) {
            remove_binding(keymap, i);
        }
    }
}

static bool bind_keys(keymap_t *keymap, size_t action, const char *names, bool chosen,
                      problem_t *problem)
{
    text_span_t list = span_of(names);
    for (text_span_t item; ini_next_item(&list, &item);) {
        if (!bind_item(keymap, action, item, chosen, problem)) {
            return false;
        }
    }
    return true;
}

static bool choose_keys(keymap_t *keymap, size_t action, const ini_entry_t *entry,
                        problem_t *problem)
{
    unbind_defaults(keymap, action);
    if (SDL_strcasecmp(entry->words, "none") == 0) {
        return true;
    }
    if (!entry->words[strspn(entry->words, ", \t")]) {
        return FAIL(problem,
                    "%s names no key; write none to leave it without one, or Semicolon for ;",
                    ACTIONS[action].name);
    }
    return bind_keys(keymap, action, entry->list, true, problem);
}

static bool is_action(const char *word)
{
    for (size_t action = 0; action < COUNT_OF(ACTIONS); action++) {
        if (strcmp(word, ACTIONS[action].name) == 0) {
            return true;
        }
    }
    return false;
}

static bool take_entry(void *context, const ini_entry_t *entry, problem_t *problem)
{
    if (!entry->key) {
        return ini_check_section_name(entry->section, is_action, problem);
    }
    for (size_t action = 0; action < COUNT_OF(ACTIONS); action++) {
        if (strcmp(entry->section, ACTIONS[action].section) == 0 &&
            strcmp(entry->key, ACTIONS[action].name) == 0) {
            return choose_keys(context, action, entry, problem);
        }
    }
    return FAIL(problem,
                "[%s] has no action \"%s\"; [player1] and [player2] have left, right, thrust, "
                "hyperspace and fire, and [general] has start, pause, back, quit, softer, "
                "louder and mute",
                entry->section, entry->key);
}

// Returns SDLK_UNKNOWN if the action has no key.
static SDL_Keycode first_key(const keymap_t *keymap, size_t action)
{
    for (size_t i = 0; i < keymap->count; i++) {
        if (keymap->bindings[i].action == action) {
            return keymap->bindings[i].key;
        }
    }
    return SDLK_UNKNOWN;
}

// Short and in capitals, as every letter costs the beam time.
static void name_for_beam(SDL_Keycode key, char name[KEY_NAME_BYTES + 1])
{
    static const char *const STARTS[][2] = {
        { "Left ", "L" }, { "Right ", "R" }, { "Keypad ", "KP" }, { "Return", "Enter" },
        { "Left", "←" },  { "Right", "→" },  { "Up", "↑" },       { "Down", "↓" },
    };
    const char *start = "", *rest = key == SDLK_UNKNOWN ? "none" : SDL_GetKeyName(key);
    for (size_t i = 0; i < COUNT_OF(STARTS) && !*start; i++) {
        const size_t length = strlen(STARTS[i][0]);
        if (strncmp(rest, STARTS[i][0], length) == 0) {
            start = STARTS[i][1];
            rest += length;
        }
    }
    SDL_snprintf(name, KEY_NAME_BYTES + 1, "%s%s", start, rest);
    SDL_strupr(name);
}

static void name_keys(keymap_t *keymap)
{
    for (size_t action = 0; action < COUNT_OF(ACTIONS); action++) {
        for (int bit = 0; bit < BUTTON_COUNT; bit++) {
            if (ACTIONS[action].button == 1 << bit) {
                name_for_beam(first_key(keymap, action),
                              keymap->names.names[ACTIONS[action].player][bit]);
            }
        }
    }
}

bool keymap_load(keymap_t *keymap, const char *path, problem_t *problem)
{
    *keymap = (keymap_t){ 0 };
    for (size_t action = 0; action < COUNT_OF(ACTIONS); action++) {
        if (!bind_keys(keymap, action, ACTIONS[action].keys, false, problem)) {
            return false;
        }
    }
    if (path && access(path, F_OK) == 0 && !ini_read_file(path, take_entry, keymap, problem)) {
        return false;
    }
    name_keys(keymap);
    return true;
}

// Signs go in quotes, since some would start a comment or end an item.
static void describe_for_file(const keymap_t *keymap, size_t action, ini_edit_t *edit)
{
    char *list = ini_edit_add(edit, ACTIONS[action].section, ACTIONS[action].name);
    for (size_t i = 0; i < keymap->count; i++) {
        if (keymap->bindings[i].action != action) {
            continue;
        }
        const char *name = SDL_GetKeyName(keymap->bindings[i].key);
        const char *quote = strpbrk(name, ";#,'") ? "\"" : "";
        if (strchr(name, '"')) {
            quote = "'";
        }
        const size_t used = strlen(list);
        snprintf(list + used, INI_EDIT_VALUE_SIZE - used, "%s%s%s%s", used > 0 ? ", " : "", quote,
                 name, quote);
    }
    if (!list[0]) {
        snprintf(list, INI_EDIT_VALUE_SIZE, "none");
    }
}

static size_t action_of(int player, unsigned button)
{
    size_t action = 0;
    while (ACTIONS[action].player != player || ACTIONS[action].button != button) {
        action++;
    }
    return action;
}

// Returns the count if there is none.
static size_t find_binding(const keymap_t *keymap, SDL_Keycode key)
{
    size_t index = 0;
    while (index < keymap->count && keymap->bindings[index].key != key) {
        index++;
    }
    return index;
}

const binding_t *keymap_find(const keymap_t *keymap, SDL_Keycode key)
{
    const size_t index = find_binding(keymap, key);
    return index < keymap->count ? &keymap->bindings[index] : NULL;
}

bool keymap_has_key(const keymap_t *keymap, SDL_Keycode key)
{
    return keymap_find(keymap, key) != NULL;
}

// A key that the file no longer names would go back to the action that has it by default.
static void describe_former_owner(const keymap_t *keymap, SDL_Keycode key, ini_edit_t *edit)
{
    keymap_t usual;
    problem_t never;
    if (!keymap_load(&usual, NULL, &never) || keymap_has_key(keymap, key)) {
        return;
    }
    const size_t index = find_binding(&usual, key);
    if (index < usual.count) {
        describe_for_file(keymap, usual.bindings[index].action, edit);
    }
}

// SDL calls a key by its character if it knows no better, even one that cannot be seen.
static bool has_name(SDL_Keycode key, const char *name)
{
    enum { NO_BREAK_SPACE = 0xA0 };
    const bool is_unseen =
        (unsigned char)name[0] < ' ' || (key > SDLK_DELETE && key <= NO_BREAK_SPACE);
    return !is_unseen && find_key(name) == key;
}

bool keymap_rebind(keymap_t *keymap, int player, unsigned button, SDL_Keycode key, ini_edit_t *edit,
                   problem_t *problem)
{
    char name[64];
    SDL_strlcpy(name, SDL_GetKeyName(key), sizeof name);
    if (!has_name(key, name)) {
        return FAIL(problem, "that key has no name to remember it by; choose another");
    }
    if (!check_is_free(key, name, problem)) {
        return false;
    }
    const size_t action = action_of(player, button), taken = find_binding(keymap, key);
    const size_t loser = taken < keymap->count ? keymap->bindings[taken].action : action;
    // A swap would make a key that steers the options quit or mute, and they have no row for that.
    if (ACTIONS[loser].job != KEY_IS_BUTTON) {
        return FAIL(problem,
                    "%s is %s, which only " KEYMAP_FILE_NAME " can change; choose another key",
                    name, ACTIONS[loser].meaning);
    }
    const SDL_Keycode old_key = first_key(keymap, action);
    if (old_key != SDLK_UNKNOWN) {
        const size_t first = find_binding(keymap, old_key);
        if (taken < keymap->count) {
            keymap->bindings[taken].key = old_key;
        }
        keymap->bindings[first].key = key;
    } else {
        if (taken < keymap->count) {
            remove_binding(keymap, taken);
        }
        if (!bind_key(keymap, action, name, true, problem)) {
            return false;
        }
    }
    name_keys(keymap);
    describe_for_file(keymap, action, edit);
    describe_former_owner(keymap, old_key, edit);
    *problem = (problem_t){ "" };
    if (loser != action) {
        describe_for_file(keymap, loser, edit);
        problem_set(problem, "%s was %s, which now has %s", name, ACTIONS[loser].meaning,
                    old_key == SDLK_UNKNOWN ? "lost it" : SDL_GetKeyName(old_key));
    }
    return true;
}

void keymap_describe(const keymap_t *keymap, bool has_buttons, bool has_sound, FILE *out)
{
    for (size_t action = 0; action < COUNT_OF(ACTIONS); action++) {
        const key_job_t job = ACTIONS[action].job;
        if ((job == KEY_IS_BUTTON && !has_buttons) || (job >= KEY_SOFTER && !has_sound)) {
            continue;
        }
        const char *separator = "";
        for (size_t i = 0; i < keymap->count; i++) {
            if (keymap->bindings[i].action == action) {
                fprintf(out, "%s%s", separator, SDL_GetKeyName(keymap->bindings[i].key));
                separator = ", ";
            }
        }
        if (*separator) {
            fprintf(out, "\t%s\n", ACTIONS[action].meaning);
        }
    }
}
