// game_source.h: the menu and the games as a source, with their scores, replays and sounds.
#pragma once

#include "engine/sources/script_options.h"
#include "engine/sources/source.h"

enum { GAME_USUAL_IDLE_S = 20 };

typedef struct {
    const char *game;  // a name or a script's path; NULL for the menu, or for a replay's own game
    const char *rules; // NULL for the game's default
    uint64_t seed;
    int players;   // 0 for the game's default
    int level;     // of a computer opponent, 1..3; 0 for the default
    bool demo;     // the pilots play
    bool drop_in;  // for installations: the pilots play until someone presses a button, and take
                   // over again when the game is left; there is no menu
    double idle_s; // with drop_in: a game with no change of input for this long is left; 0 is usual
    const char *record_path, *replay_path; // may be NULL
    const script_options_t *script;        // the same
} game_desc_t;

// The games, as a list for a message.
problem_t game_list_names(void);

// Checks the names and numbers alone. The problem lists the right ones.
bool game_desc_check(const game_desc_t *desc, problem_t *problem);

// With `one_pass`, a replay ends when its inputs do; otherwise it starts again soon after.
// Leaving the last screen ends the source too. A live menu also offers the user's own scripts. A
// script's errors and saves are dealt with as script_source.h says.
bool game_source_open(source_t *source, const game_desc_t *desc, const source_context_t *context,
                      problem_t *problem);
