#include "app/commands/commands.h"

#include "app/drive.h"
#include "base/process.h"
#include "base/wall_clock.h"

static bool open_game(source_t *source, void *argument, const source_context_t *context,
                      problem_t *problem)
{
    return game_source_open(source, argument, context, problem);
}

// Files must come out the same each time, but people want a new game.
static uint64_t choose_seed(const output_t *output)
{
    if (!output_is_live(output)) {
        return 1;
    }
    return (uint64_t)wall_clock_now() * 65599 + (uint64_t)process_id();
}

result_t command_play(const options_t *options, problem_t *problem)
{
    game_desc_t game = options->game;
    game.game = options->operand;
    if (options->command == COMMAND_PLAY && !game.game && !game.replay_path) {
        problem_t games = game_list_names();
        problem_list_end_with_or(&games);
        return REFUSE(problem, "play needs a game: %s", games.text);
    }
    if (!game_desc_check(&game, problem)) {
        return RESULT_REFUSED;
    }
    output_t output;
    const output_defaults_t defaults = { .sink = "window" };
    const result_t made = output_make(&output, &options->output, defaults, problem);
    if (made != RESULT_OK) {
        return made;
    }
    if (!options->has_seed) {
        game.seed = choose_seed(&output);
    }
    engine_desc_t desc = options->engine;
    output_report_default(&output, &desc.reporter);
    desc.outputs = &output;
    desc.output_count = 1;
    desc.source = (source_desc_t){ .open = open_game,
                                   .argument = &game,
                                   .ends = game.replay_path != NULL,
                                   .sounds = true,
                                   .reads = &game.replay_path,
                                   .read_count = 1,
                                   .writes = game.record_path };
    return drive_engine(desc, problem);
}
