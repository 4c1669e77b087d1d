#include "app/commands/commands.h"

#include <string.h>

#include "app/cli/console.h"
#include "app/profile/profile.h"
#include "app/profile/saved.h"
#include "app/profile/values.h"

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
    const char *name = options->profile ? options->profile : profile_default_name(kind);
    if (!station_load_profile(station, name, problem)) {
        return options->profile && !profile_is_path(name) ? EXIT_WRONG_CALL : EXIT_FAILURE;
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
    if (!options->profile && strcmp(name, rig_kind_name(kind)) != 0) {
        report(&console, "using your calibrated default; --profile %s is the shipped one",
               rig_kind_name(kind));
    }
    return EXIT_SUCCESS;
}
