#include "app/commands/commands.h"

#include "app/drive.h"
#include "engine/sources/game_run.h"

result_t command_play(const options_t *options, problem_t *problem)
{
    game_desc_t game = options->game;
    game.game = options->operand;
    if (options->command == COMMAND_PLAY && !game.game && !game.replay_path) {
        problem_t games = game_list_names();
        problem_list_end_with_or(&games);
        return REFUSE(problem, "play needs a game: %s", games.text);
    }
    game_run_t run;
    const result_t prepared =
        game_run_prepare(&run, &game, options->has_seed, &options->output, problem);
    if (prepared != RESULT_OK) {
        return prepared;
    }
    engine_desc_t desc = options->engine;
    output_report_default(&run.output, &desc.reporter);
    game_run_describe(&run, &desc);
    return drive_engine(desc, problem);
}
