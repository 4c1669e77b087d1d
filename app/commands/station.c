#include "app/commands/commands.h"

#include "base/log.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"

static bool add_outputs(output_t *output, const options_t *options, problem_t *problem)
{
    for (size_t i = 0; i < options->outs.count; i++) {
        if (!output_add_sink(output, options->outs.items[i], problem)) {
            return false;
        }
    }
    return options->outs.count > 0 || options->command == COMMAND_CHECK ||
           output_add_sink(output, options->loopback ? "audio" : "window", problem);
}

int output_from_options(output_t *output, const options_t *options, uint32_t rate_hz,
                        problem_t *problem)
{
    *output = (output_t){ 0 };
    if (!add_outputs(output, options, problem)) {
        return EXIT_WRONG_CALL;
    }
    rig_kind_t kind = output_default_kind(output);
    if (kind == RIG_MONITOR && options->command == COMMAND_CALIBRATE) {
        kind = RIG_SCOPE; // an ideal tube has nothing to adjust
    }
    const char *name = options->profile;
    if (!profile_load_or_default(&output->rig, &output->origin, name, kind, problem)) {
        return name && !profile_is_path(name) ? EXIT_WRONG_CALL : EXIT_FAILURE;
    }
    if (rate_hz && output->rig.kind != RIG_LASER) {
        output->rig.rate_hz = rate_hz;
    }
    if (!output_finish(output, options, problem)) {
        return EXIT_WRONG_CALL;
    }
    const reporter_t console = console_reporter();
    // A run warns once its outputs are open, and a check opens none.
    if (options->command == COMMAND_CHECK) {
        origin_warn_of_unused_keys(&output->origin, &output->rig, &console);
    }
    // A show says this in its log.
    if (output->origin.default_for && options->command != COMMAND_RUN) {
        report(&console, "using your calibrated default; --profile %s is the shipped one",
               output->origin.default_for);
    }
    return EXIT_SUCCESS;
}
