// options.h: the pages on which the settings and the keys are changed.
#pragma once

#include "core/cabinet/panel.h"

// A zeroed one is on its first page.
typedef struct {
    int path[3], depth; // the choice on each page that leads to this one, and last on this one
    int choosing_ticks; // runs down while a key is awaited
} options_screen_t;

// Returns false once the first page is left.
bool options_screen_tick(options_screen_t *screen, settings_t *settings, const panel_t *panel,
                         bool back);

keyboard_t options_screen_keyboard(const options_screen_t *screen);

// With `in_game`, it says that a change of the rules waits for the next game.
void options_screen_draw(const options_screen_t *screen, const settings_t *settings,
                         const key_names_t *keys, bool in_game, display_list_t *list);
