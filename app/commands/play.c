#include "app/commands/commands.h"

#include "app/drive.h"
#include "engine/sources/game_run.h"

result_t command_play(const options_t *options, problem_t *problem)
{
    game_desc_t game = options->game;
    game.game = options->operand;
    game.script = &options->script;
    if (options->command == COMMAND_PLAY && !game.game && !game.replay_path) {
        const problem_t games = game_list_names();
        return REFUSE(problem, "play needs a game: %s, or a script FILE.lua", games.text);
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
    return drive_engine(desc, &options->service, problem);
}
