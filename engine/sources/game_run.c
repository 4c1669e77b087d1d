#include "engine/sources/game_run.h"

#include "input/script/script_text.h"

result_t game_run_prepare(game_run_t *run, const game_desc_t *game, bool has_seed,
                          const output_request_t *output, problem_t *problem)
{
    *run = (game_run_t){ .game = *game };
    if (!game_desc_check(game, problem)) {
        return RESULT_REFUSED;
    }
    const output_defaults_t defaults = { .sink = "window" };
    const result_t made = output_make(&run->output, output, defaults, problem);
    if (made == RESULT_OK && !has_seed) {
        run->game.seed = output_usual_seed(&run->output);
    }
    return made;
}

static bool open_game(source_t *source, void *argument, const source_context_t *context,
                      problem_t *problem)
{
    return game_source_open(source, argument, context, problem);
}

void game_run_describe(game_run_t *run, engine_desc_t *desc)
{
    game_desc_t *game = &run->game;
    run->reads[0] = game->replay_path;
    run->reads[1] = script_is_named(game->game) ? game->game : NULL;
    run->reads[2] = game->script ? game->script->music : NULL;
    desc->source = (source_desc_t){ .open = open_game,
                                    .argument = game,
                                    .ends = game->replay_path != NULL,
                                    .sounds = true,
                                    .reads = run->reads,
                                    .read_count = COUNT_OF(run->reads),
                                    .writes = game->record_path };
    desc->outputs = &run->output;
    desc->output_count = 1;
}
