// cabinet_user.h: works the cabinet's screens as a person would.
#pragma once

#include "tests/support/game_play.h"

typedef struct {
    cabinet_t cabinet;
    tick_input_t input;
    art_t art;
    new_score_t scores[8]; // all that have been signed
    size_t score_count;
    unsigned cues;
} cabinet_user_t;

// NULL for `game` opens the menu, and for `rules` gives the game's default.
void user_begin(cabinet_user_t *user, const char *game, const char *rules);

// Goes on with the input as it is.
void user_wait(cabinet_user_t *user, float duration_s);

// A button for each letter: < > ^ v, f for fire, s for Start, p for pause and b for Back.
void user_press(cabinet_user_t *user, const char *keys);

void user_tap(cabinet_user_t *user, float x, float y);

// An input_event_t, or a capital letter.
void user_send(cabinet_user_t *user, unsigned event);

bool user_sees(const cabinet_user_t *user, const char *text);

// Ends the game with these points for the two players, and waits until a press would count.
void user_end_game(cabinet_user_t *user, uint32_t first, uint32_t second);
