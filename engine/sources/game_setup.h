// game_setup.h: from what a user asked to play, to the cabinet's setup.
#pragma once

#include "engine/play/replay.h"
#include "engine/sources/game_source.h"

// Nobody can reach the menu or earn a score.
static inline bool game_desc_has_only_pilots(const game_desc_t *desc)
{
    return desc->demo && desc->game && !desc->drop_in;
}

// For a game that is no replay. Its lineup's scripts are added to the empty `scripts`, which is to
// be freed even on failure. The score tables are left empty.
bool game_setup_make(cabinet_setup_t *setup, script_entries_t *scripts, const game_desc_t *desc,
                     const source_context_t *context, problem_t *problem);

// Loads the replay and finds its scripts. It fails if the user has named another game. The replay
// is to be freed either way.
bool game_setup_load_replay(replay_t *replay, const game_desc_t *desc, problem_t *problem);
