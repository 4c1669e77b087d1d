#include "app/commands/commands.h"

#include <string.h>

#include "base/log.h"
#include "engine/calibrate/guide.h"
#include "engine/calibrate/loopback.h"
#include "engine/profile/saved.h"
#include "engine/warnings.h"

static bool open_guide(source_t *source, void *argument, const source_context_t *context,
                       problem_t *problem)
{
    return guide_open(source, argument, context, problem);
}

static int measure(const options_t *options, output_t *output, const guide_desc_t *guide,
                   problem_t *problem)
{
    output_t input = { 0 };
    const sink_spec_t *spec = &output->sinks[0];
    if (output->sink_count != 1 || spec->kind != SINK_AUDIO) {
        return WRONG_CALL(problem, "--loopback needs one output, --out audio[:DEVICE]");
    }
    if (!output_add_sink(&input, options->input ? options->input : spec->spec, problem) ||
        input.sinks[0].kind != SINK_AUDIO) {
        return WRONG_CALL(problem, "--in needs audio[:DEVICE]");
    }
    // The test signal does not pass the guard.
    if (output->rig.kind != RIG_SCOPE) {
        return WRONG_CALL(problem, "--loopback is for a scope's profile; unplug any laser first");
    }
    const loopback_desc_t desc = { .output = spec->name,
                                   .input = input.sinks[0].name,
                                   .input_highpass_hz = options->input_highpass_hz,
                                   .reporter = console_reporter() };
    warn_about_output(output, &desc.reporter);
    if (!loopback_calibrate(&desc, &output->rig, problem)) {
        return EXIT_FAILURE;
    }
    target_report_changes(guide->target, &output->rig, &desc.reporter);
    const bool saved =
        target_save(guide->target, &output->rig, guide->as_default, &desc.reporter, problem);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}

// All that could stop the saving, or that it would lose, is said before the user's work.
static bool open_target(target_t *target, const options_t *options, output_t *output,
                        bool as_default, problem_t *problem)
{
    const char *usual_name = output->rig.kind == RIG_LASER ? "my-laser" : "my-scope";
    const char *name = options->save ? options->save : usual_name;
    const reporter_t console = console_reporter();
    if (output_is_live(output) && !profile_can_save(name, problem)) {
        return false;
    }
    if (!target_open(target, name, &output->rig, &output->origin, &console, problem)) {
        return false;
    }
    target_report_changes(target, &output->rig, &console);
    if (as_default) {
        target_warn_of_default(target, &output->rig, &console);
    }
    return true;
}

int command_calibrate(const options_t *options, problem_t *problem)
{
    output_t output;
    const int status = output_from_options(&output, options, 0, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    target_t target;
    guide_desc_t guide = { .as_default = options->make_default || !options->save,
                           .first_step = options->step };
    // Patterns that only go into files are never saved, but they keep to a named profile's zones.
    if (output_is_live(&output) || options->save) {
        if (!open_target(&target, options, &output, guide.as_default, problem)) {
            return EXIT_FAILURE;
        }
        guide.target = &target;
    }
    if (options->loopback) {
        return measure(options, &output, &guide, problem);
    }
    const run_desc_t desc = { .options = options,
                              .outputs = &output,
                              .output_count = 1,
                              .open_source = open_guide,
                              .argument = &guide,
                              .ends = true,
                              .reporter = console_reporter() };
    return run(&desc, problem);
}
