// initials.h: the screen on which a player signs a high score.
#pragma once

#include "core/cabinet/panel.h"
#include "core/cabinet/scores.h"

typedef struct {
    score_t score;
    int player; // 1 or 2; 0 if there is only one
    int at;     // the letter being chosen; INITIALS_LENGTH once all have been typed
} initials_t;

// Returns true once the last letter is confirmed.
bool initials_tick(initials_t *initials, const panel_t *panel, bool back);
void initials_draw(const initials_t *initials, display_list_t *list);
