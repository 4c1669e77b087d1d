// game_run.h: a game or the menu, with the output that it is played on.
#pragma once

#include "engine/engine_desc.h"
#include "engine/sources/game_source.h"

typedef struct {
    game_desc_t game;
    output_t output;
    const char *reads[3];
} game_run_t;

// Checks the game and works out which rig draws it. Without a sink it gets the window. Unless
// `has_seed`, a live game gets a new seed, and one into files always the same.
result_t game_run_prepare(game_run_t *run, const game_desc_t *game, bool has_seed,
                          const output_request_t *output, problem_t *problem);

// Makes it the source and the output of `desc`.
void game_run_describe(game_run_t *run, engine_desc_t *desc);
