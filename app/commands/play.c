#include "app/commands/commands.h"

#include <time.h>
#include <unistd.h>

#include "app/cli/console.h"
#include "app/sources/game_source.h"

static bool open_game(source_t *source, void *argument, const source_context_t *context,
                      problem_t *problem)
{
    return game_source_open(source, argument, context, problem);
}

// Files must come out the same each time, but people want a new game.
static uint64_t choose_seed(const options_t *options, const station_t *station)
{
    if (options->has_seed) {
        return options->seed;
    }
    return station_is_live(station) ? (uint64_t)time(NULL) * 65599 + (uint64_t)getpid() : 1;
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
    station_t station;
    const int status = station_from_options(&station, options, 0, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    game.seed = choose_seed(options, &station);
    const run_desc_t desc = { .options = options,
                              .stations = &station,
                              .station_count = 1,
                              .open_source = open_game,
                              .argument = &game,
                              .ends = game.replay_path != NULL,
                              .sounds = true,
                              .reporter = console_reporter() };
    return run(&desc, problem);
}
