// arcade.h: a show's games, and the visitors who come to play them.
#pragma once

#include "app/show/remote.h"
#include "app/show/show.h"

// A game's own clock runs only while it is on, so that it carries on from where it was.
typedef struct {
    source_t source; // zeroed for a drawing
    int64_t played_us;
} game_slot_t;

// A zeroed arcade may be closed. An open one may not move.
typedef struct {
    source_context_t context; // the games': its input is the pads and the remote together
    input_feed_t pads;
    uint8_t held[PLAYER_COUNT];   // by the remote
    uint8_t tapped[PLAYER_COUNT]; // and not yet seen by a game
    tick_input_t last;
    game_slot_t slots[SHOW_MAX_ITEMS]; // by item
} arcade_t;

bool arcade_open(arcade_t *arcade, const show_t *show, const source_context_t *context,
                 problem_t *problem);
void arcade_close(arcade_t *arcade);

void arcade_take_remote(arcade_t *arcade, const remote_t *remote);

// For when no game is on. Returns whether a button has gone down since the last call; a game that
// is drawn before the next call gets that press.
bool arcade_is_called(arcade_t *arcade);

bool arcade_has_visitor(const arcade_t *arcade, size_t item);

bool arcade_draw(arcade_t *arcade, size_t item, int64_t step_us, picture_t *picture,
                 problem_t *problem);
