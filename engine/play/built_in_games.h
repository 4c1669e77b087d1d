// built_in_games.h: the games that are scripts, and are compiled in.
#pragma once

#include "core/cabinet/lineup.h"

// A replay and a score file go by `name` and `rules` alone, so the artwork and the sounds may
// change. A change that makes the same seed and inputs play differently, in the pilot too, needs a
// new row with the next `rules` and a folder of its own. The old row stays, below it, for replays.
typedef struct {
    const char *name;  // in lower case
    const char *rules; // their version
    const char *path;  // among BUILT_IN_FILES
} built_in_game_t;

// It has LINEUP_BUILT_IN_SCRIPTS rows.
extern const built_in_game_t BUILT_IN_GAMES[];

// Finds one whatever the letter case, or gives NULL. NULL for `rules` gives the newest, and `name`
// may be NULL too.
const built_in_game_t *built_in_game_find(const char *name, const char *rules);

// Whether it is the version that people are offered.
static inline bool built_in_game_is_newest(const built_in_game_t *game)
{
    return game == built_in_game_find(game->name, NULL);
}
