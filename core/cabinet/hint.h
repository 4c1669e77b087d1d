// hint.h: draws a line about the controls, in the player's own keys.
#pragma once

#include "core/game.h"

// In columns, which long names shrink to fit. Two players' keys are each on their own side.
void hint_draw(const hint_t *hint, const key_names_t *keys, point_t centre, float height,
               display_list_t *list);

// What the beam calls the key of one button.
const char *hint_key_name(const key_names_t *keys, int player, unsigned button);
