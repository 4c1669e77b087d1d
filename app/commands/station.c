#include "app/commands/commands.h"

#include "app/cli/console.h"
#include "app/profile/profile.h"
#include "app/profile/saved.h"

static bool add_outputs(station_t *station, const options_t *options, problem_t *problem)
{
    for (size_t i = 0; i < options->outs.count; i++) {
        if (!station_add_output(station, options->outs.items[i], problem)) {
            return false;
        }
    }
    return options->outs.count > 0 || options->command == COMMAND_CHECK ||
           station_add_output(station, options->loopback ? "audio" : "window", problem);
}

int station_from_options(station_t *station, const options_t *options, uint32_t rate_hz,
                         problem_t *problem)
{
    *station = (station_t){ 0 };
    if (!add_outputs(station, options, problem)) {
        return EXIT_WRONG_CALL;
    }
    rig_kind_t kind = station_default_kind(station);
    if (kind == RIG_MONITOR && options->command == COMMAND_CALIBRATE) {
        kind = RIG_SCOPE; // an ideal tube has nothing to adjust
    }
    const char *name = options->profile;
    if (!profile_load_or_default(&station->rig, &station->origin, name, kind, problem)) {
        return name && !profile_is_path(name) ? EXIT_WRONG_CALL : EXIT_FAILURE;
    }
    if (rate_hz && station->rig.kind != RIG_LASER) {
        station->rig.rate_hz = rate_hz;
    }
    if (!station_finish(station, options, problem)) {
        return EXIT_WRONG_CALL;
    }
    const reporter_t console = console_reporter();
    // A run warns once its outputs are open, and a check opens none.
    if (options->command == COMMAND_CHECK) {
        origin_warn_of_unused_keys(&station->origin, &station->rig, &console);
    }
    // A show says this in its log.
    if (station->origin.default_for && options->command != COMMAND_RUN) {
        report(&console, "using your calibrated default; --profile %s is the shipped one",
               station->origin.default_for);
    }
    return EXIT_SUCCESS;
}
