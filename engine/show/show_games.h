// show_games.h: a show's games, and the visitors who come to play them.
#pragma once

#include "engine/show/remote.h"
#include "engine/show/show_file.h"

// A game's own clock runs only while it is on, so that it carries on from where it was.
typedef struct {
    source_t source; // zeroed for a drawing
    int64_t played_us;
} game_slot_t;

// A zeroed one may be closed. An open one may not move.
typedef struct {
    source_context_t context; // the games': its input is the pads and the remote together
    input_feed_t pads;
    uint8_t held[PLAYER_COUNT];   // by the remote
    uint8_t tapped[PLAYER_COUNT]; // and not yet seen by a game
    tick_input_t last;
    game_slot_t slots[SHOW_MAX_ITEMS]; // by item
} show_games_t;

bool show_games_open(show_games_t *games, const show_t *show, const source_context_t *context,
                     problem_t *problem);
void show_games_close(show_games_t *games);

void show_games_take_remote(show_games_t *games, const remote_t *remote);

// For when no game is on. Returns whether a button has gone down since the last call; a game that
// is drawn before the next call gets that press.
bool show_games_button_pressed(show_games_t *games);

bool show_games_has_visitor(const show_games_t *games, size_t item);

bool show_games_draw(show_games_t *games, size_t item, int64_t step_us, picture_t *picture,
                     problem_t *problem);
