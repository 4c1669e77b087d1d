// game_source.h: the menu and the games as a source, with their scores, replays and sounds.
#pragma once

#include "engine/sources/source.h"

typedef struct {
    const char *game;  // NULL for the menu, or for whatever game a replay holds
    const char *rules; // NULL for the game's default
    uint64_t seed;
    int players;   // 0 for the game's default
    int level;     // of a computer opponent, 1..3; 0 for the default
    bool demo;     // the pilots play
    bool drop_in;  // for installations: the pilots play until someone presses a button, and take
                   // over again when the game is left; there is no menu
    double idle_s; // with drop_in: a game with no change of input for this long is left; 0 for 20
    const char *record_path, *replay_path; // may be NULL
} game_desc_t;

// The games, as a list for a message.
problem_t game_list_names(void);

// Checks the names and numbers alone. The problem lists the right ones.
bool game_desc_check(const game_desc_t *desc, problem_t *problem);

// With `one_pass`, a replay ends when its inputs do; otherwise it starts again soon after.
// Leaving the last screen ends the source too.
bool game_source_open(source_t *source, const game_desc_t *desc, const source_context_t *context,
                      problem_t *problem);

// Whether a person, not a pilot, is playing.
bool game_source_has_visitor(const source_t *source);
