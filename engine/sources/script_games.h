// script_games.h: makes scripts into games that a cabinet can play.
#pragma once

#include "engine/play/script_entry.h"
#include "engine/sources/script_player.h"

// A zeroed one has none, and may be closed. An open one may not move.
typedef struct {
    script_entries_t entries; // fill these in before opening
    script_supplies_t supplies;
    // A person's game waits behind the attract mode, so a demo has a player of its own.
    script_player_t game, demo;
} script_games_t;

bool script_games_open(script_games_t *games, const script_options_t *options,
                       const source_context_t *context, problem_t *problem);
void script_games_close(script_games_t *games);

// The one that runs a game; NULL if `game` is NULL or no script.
script_player_t *script_player_of(const game_t *game);

// An entry that has been started and since been saved, or NULL. It is read afresh.
const script_entry_t *script_games_take_saved(script_games_t *games);
