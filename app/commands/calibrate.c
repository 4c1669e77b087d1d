#include "app/commands/commands.h"

#include <string.h>

#include "app/beam/warnings.h"
#include "app/calibrate/guide.h"
#include "app/calibrate/loopback.h"
#include "app/cli/console.h"
#include "app/profile/saved.h"

static bool open_guide(source_t *source, void *argument, const source_context_t *context,
                       problem_t *problem)
{
    return guide_open(source, argument, context, problem);
}

static int measure(const options_t *options, station_t *station, const guide_desc_t *guide,
                   problem_t *problem)
{
    station_t input = { 0 };
    const output_t *output = &station->outputs[0];
    if (station->output_count != 1 || output->kind != OUTPUT_AUDIO) {
        return WRONG_CALL(problem, "--loopback needs one output, --out audio[:DEVICE]");
    }
    if (!station_add_output(&input, options->input ? options->input : output->spec, problem) ||
        input.outputs[0].kind != OUTPUT_AUDIO) {
        return WRONG_CALL(problem, "--in needs audio[:DEVICE]");
    }
    // The test signal does not pass the guard.
    if (station->rig.kind != RIG_SCOPE) {
        return WRONG_CALL(problem, "--loopback is for a scope's profile; unplug any laser first");
    }
    const loopback_desc_t desc = { .output = output->name,
                                   .input = input.outputs[0].name,
                                   .input_highpass_hz = options->input_highpass_hz,
                                   .reporter = console_reporter() };
    warn_about_station(station, &desc.reporter);
    if (!loopback_calibrate(&desc, &station->rig, problem)) {
        return EXIT_FAILURE;
    }
    target_report_changes(guide->target, &station->rig, &desc.reporter);
    const bool saved =
        target_save(guide->target, &station->rig, guide->as_default, &desc.reporter, problem);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

// All that could stop the saving, or that it would lose, is said before the user's work.
static bool open_target(target_t *target, const options_t *options, station_t *station,
                        bool as_default, problem_t *problem)
{
    const char *usual_name = station->rig.kind == RIG_LASER ? "my-laser" : "my-scope";
    const char *name = options->save ? options->save : usual_name;
    const reporter_t console = console_reporter();
    if (station_is_live(station) && !profile_can_save(name, problem)) {
        return false;
    }
    if (!target_open(target, name, &station->rig, &station->origin, &console, problem)) {
        return false;
    }
    target_report_changes(target, &station->rig, &console);
    if (as_default) {
        target_warn_of_default(target, &station->rig, &console);
    }
    return true;
}

int command_calibrate(const options_t *options, problem_t *problem)
{
    station_t station;
    const int status = station_from_options(&station, options, 0, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    target_t target;
    guide_desc_t guide = { .as_default = options->make_default || !options->save,
                           .first_step = options->step };
    // Patterns that only go into files are never saved, but they keep to a named profile's zones.
    if (station_is_live(&station) || options->save) {
        if (!open_target(&target, options, &station, guide.as_default, problem)) {
            return EXIT_FAILURE;
        }
        guide.target = &target;
    }
    if (options->loopback) {
        return measure(options, &station, &guide, problem);
    }
    const run_desc_t desc = { .options = options,
                              .stations = &station,
                              .station_count = 1,
                              .open_source = open_guide,
                              .argument = &guide,
                              .ends = true,
                              .reporter = console_reporter() };
    return run(&desc, problem);
}
