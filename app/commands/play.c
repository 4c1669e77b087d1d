#include "app/commands/commands.h"

#include <time.h>
#include <unistd.h>

#include "base/log.h"
#include "engine/sources/game_source.h"

static bool open_game(source_t *source, void *argument, const source_context_t *context,
                      problem_t *problem)
{
    return game_source_open(source, argument, context, problem);
}

// Files must come out the same each time, but people want a new game.
static uint64_t choose_seed(const options_t *options, const output_t *output)
{
    if (options->has_seed) {
        return options->seed;
    }
    return output_is_live(output) ? (uint64_t)time(NULL) * 65599 + (uint64_t)getpid() : 1;
}

int command_play(const options_t *options, problem_t *problem)
{
    game_desc_t game = { .game = options->operand,
                         .rules = options->rules,
                         .players = options->players,
                         .level = options->level,
                         .demo = options->demo,
                         .record_path = options->record,
                         .replay_path = options->replay };
    if (options->command == COMMAND_PLAY && !game.game && !game.replay_path) {
        return WRONG_CALL(problem, "play needs a game: asteroids, spacewar or turret");
    }
    if (!game_desc_check(&game, problem)) {
        return EXIT_WRONG_CALL;
    }
    output_t output;
    const int status = output_from_options(&output, options, 0, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    game.seed = choose_seed(options, &output);
    const run_desc_t desc = { .options = options,
                              .outputs = &output,
                              .output_count = 1,
                              .open_source = open_game,
                              .argument = &game,
                              .ends = game.replay_path != NULL,
                              .sounds = true,
                              .reporter = console_reporter() };
    return run(&desc, problem);
}
