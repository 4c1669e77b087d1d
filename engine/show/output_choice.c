#include "engine/show/output_choice.h"

#include <string.h>
#include <strings.h>

#include "app/commands/commands.h"
#include "base/number.h"
#include "engine/profile/saved.h"
#include "engine/profile/values.h"
#include "engine/show/laser_limits.h"

// Each by its name or, if it has none, its number.
static problem_t list_outputs(const show_t *show)
{
    problem_t list = { "" };
    for (size_t i = 0; i < show->output_count; i++) {
        if (*show->outputs[i].name) {
            problem_list_add(&list, "%s", show->outputs[i].name);
        } else {
            problem_list_add(&list, "%zu", i + 1);
        }
    }
    return list;
}

static bool find_output(const show_t *show, const char *wanted, size_t *index, problem_t *problem)
{
    if (show->output_count == 0) {
        return FAIL(problem, "%s has no [output]; leave --output out", show->path);
    }
    for (size_t i = 0; *wanted && i < show->output_count; i++) {
        if (strcasecmp(show->outputs[i].name, wanted) == 0) {
            *index = i;
            return true;
        }
    }
    double number;
    if (!number_parse_within(wanted, 1, (double)show->output_count, true, &number, problem)) {
        const problem_t names = list_outputs(show);
        return FAIL(problem, "%s has no output \"%.60s\"; choose one of %s", show->path, wanted,
                    names.text);
    }
    *index = (size_t)number - 1;
    return true;
}

// An output with the sinks of --out and the rig of --profile, each as far as it is given.
static int read_request(output_t *request, show_t *show, const options_t *options,
                        problem_t *problem)
{
    *request = (output_t){ 0 };
    for (size_t i = 0; i < options->outs.count; i++) {
        if (!output_add_sink(request, options->outs.items[i], problem)) {
            return EXIT_WRONG_CALL;
        }
    }
    if (options->profile && !show_outputs_load_profile(request, show, options->profile, problem)) {
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

// The channels belong to the amplifier behind the card, and wrong ones light a laser for dark.
static bool check_wiring(const rig_t *own, const rig_t *given, const char *profile,
                         problem_t *problem)
{
    if (!rig_channels_equal(own, given)) {
        return FAIL(problem,
                    "--profile %s has other channels than the output's own profile, which would "
                    "be used; leave --profile out, or change `profile` in the show",
                    profile);
    }
    return true;
}

// Whether the calibrated laser is the output's rig when there is no --profile. The output must
// still have the show's own sinks.
static bool implies_calibrated_laser(const output_t *output, const output_section_t *section)
{
    return !section->profile.value && output_default_kind(output) == RIG_LASER &&
           profile_has_default(RIG_LASER);
}

// A calibrated default describes the user's projector just as a profile that the show names does.
static bool has_own_laser(const output_t *output, const output_section_t *section)
{
    return output->rig.kind == RIG_LASER && (section->profile.value || output->origin.default_for);
}

static bool keep_own_laser(show_outputs_t *outputs, const output_section_t *section,
                           const output_t *request, const char *profile, problem_t *problem)
{
    const bool is_users_file = request->origin.file_count > 0;
    problem_set(
        &outputs->note, "the output keeps its own profile, %s, and its limits; --profile %s %s",
        section->profile.value ? section->profile.value : "your calibrated default", profile,
        is_users_file ? "only adds its keep-out zones and any lower power or range"
                      : "is not used");
    if (is_users_file &&
        !laser_limits_add(&outputs->outputs[0].rig.laser, &request->rig.laser, problem)) {
        return FAIL(problem, "--profile %s: %s", profile, problem->text);
    }
    return true;
}

// Gives the output the rig of a profile, or for NULL its sinks' default, without the show's keys,
// which were meant for other hardware. Laser limits among them hold on any laser.
static bool replace_rig(show_outputs_t *outputs, show_t *show, const char *profile,
                        problem_t *problem)
{
    output_t *output = &outputs->outputs[0];
    const bool had_limits = output_has_limits(output);
    const laser_rig_t limits = output->rig.laser;
    if (!show_outputs_load_profile(output, show, profile, problem)) {
        return false;
    }
    problem_t *note = &outputs->note;
    if (had_limits && output->rig.kind == RIG_LASER) {
        problem_set(note, "%s; its power cap and keep-out zones still apply", note->text);
        return laser_limits_add(&output->rig.laser, &limits, problem);
    }
    if (had_limits) {
        problem_set(note,
                    "warning: %s; this is a %s, so its power cap, its keep-out zones and the "
                    "laser guard do not apply",
                    note->text, rig_kind_name(output->rig.kind));
    }
    return true;
}

// A monitor that only a window or a picture implied is no choice of what a WAV file should hold.
static bool suits_its_sinks(const output_t *output, const output_section_t *section)
{
    if (output_default_kind(output) == RIG_LASER) {
        return output->rig.kind == RIG_LASER;
    }
    const bool needs_signal = output_has_sink(output, SINK_AUDIO) ||
                              (output_has_sink(output, SINK_WAV) && !section->profile.value);
    return output->rig.kind != RIG_MONITOR || !needs_signal;
}

// Settles the rig of the only output, whose sinks are settled.
static bool choose_rig(show_outputs_t *outputs, show_t *show, const output_section_t *section,
                       const output_t *request, const char *profile, problem_t *problem)
{
    output_t *output = &outputs->outputs[0];
    const bool is_laser = output->rig.kind == RIG_LASER;
    if (!profile) {
        if (suits_its_sinks(output, section)) {
            return true;
        }
        const char *usual = profile_default_name(output_default_kind(output));
        problem_set(&outputs->note,
                    "the output is a %s, which does not suit --out, so the profile %s replaces "
                    "its profile and keys",
                    rig_kind_name(output->rig.kind), usual);
        return replace_rig(outputs, show, NULL, problem);
    }
    const bool gives_laser = request->rig.kind == RIG_LASER;
    if (gives_laser && has_own_laser(output, section)) {
        return keep_own_laser(outputs, section, request, profile, problem);
    }
    if (!section->profile.value && (gives_laser || !is_laser)) {
        return show_outputs_set_rig(output, show, section, profile, problem);
    }
    problem_set(&outputs->note, "--profile %s replaces the output's profile and keys", profile);
    return replace_rig(outputs, show, profile, problem);
}

static void note_unused_profile(show_outputs_t *outputs, const char *profile)
{
    problem_set(&outputs->note,
                "--profile %s is only for outputs that name no profile; the others keep their own",
                profile);
}

static int finish(output_t *output, const options_t *options, problem_t *problem)
{
    if (output_finish(output, options, problem)) {
        return EXIT_SUCCESS;
    }
    if (output->label) {
        problem_set(problem, "%s: %s", output->label, problem->text);
    }
    return EXIT_WRONG_CALL;
}

static int run_one_output(show_outputs_t *outputs, show_t *show, size_t index,
                          const options_t *options, problem_t *problem)
{
    const output_section_t *section = &show->outputs[index];
    output_t *output = &outputs->outputs[0];
    output_t request;
    int status = read_request(&request, show, options, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    memmove(output, &outputs->outputs[index], sizeof *output);
    output->label = *section->name ? section->name : NULL;
    outputs->count = 1;
    show_outputs_frame(outputs, 0, section->region);

    const char *profile = options->profile;
    const bool redirected = request.sink_count > 0;
    if (profile && implies_calibrated_laser(output, section)) {
        // The outputs may have been built with --profile, which must not cost an export its limits.
        if (!redirected) {
            outputs->sets_default_aside = true;
        } else if (!show_outputs_set_rig(output, show, section, NULL, problem)) {
            return EXIT_FAILURE;
        }
    }
    const bool two_lasers =
        profile && has_own_laser(output, section) && request.rig.kind == RIG_LASER;
    if (redirected) {
        memcpy(output->sinks, request.sinks, sizeof output->sinks);
        output->sink_count = request.sink_count;
    }
    if (redirected || two_lasers) {
        if (!choose_rig(outputs, show, section, &request, profile, problem)) {
            return EXIT_WRONG_CALL;
        }
    } else if (profile && section->profile.value) {
        note_unused_profile(outputs, profile);
    }
    status = finish(output, options, problem);
    const bool to_new_card = redirected && output_has_sink(output, SINK_AUDIO);
    if (status == EXIT_SUCCESS && two_lasers && to_new_card &&
        !check_wiring(&output->rig, &request.rig, profile, problem)) {
        return EXIT_WRONG_CALL;
    }
    return status;
}

static int run_every_output(show_outputs_t *outputs, const show_t *show, const options_t *options,
                            problem_t *problem)
{
    for (size_t i = 0; i < outputs->count; i++) {
        if (options->profile && show->outputs[i].profile.value) {
            note_unused_profile(outputs, options->profile);
        }
        if (options->profile && implies_calibrated_laser(&outputs->outputs[i], &show->outputs[i])) {
            outputs->sets_default_aside = true;
        }
        const int status = finish(&outputs->outputs[i], options, problem);
        if (status != EXIT_SUCCESS) {
            return status;
        }
    }
    return EXIT_SUCCESS;
}

static bool may_reach_a_projector(const output_t *output)
{
    return output_has_sink(output, SINK_WAV) || output_has_sink(output, SINK_AUDIO) ||
           output_has_sink(output, SINK_ILDA) || output_has_sink(output, SINK_LASER_DAC);
}

// Zones lie in each projector's own field, so no one rig could keep those of several.
static int run_whole_canvas(show_outputs_t *outputs, show_t *show, const options_t *options,
                            problem_t *problem)
{
    bool had_laser = false, had_limits = false;
    for (size_t i = 0; i < outputs->count; i++) {
        had_laser |= outputs->outputs[i].rig.kind == RIG_LASER;
        had_limits |= output_has_limits(&outputs->outputs[i]);
    }
    output_t *output = &outputs->outputs[0];
    const int status = output_from_options(output, options, 0, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    outputs->count = 1;
    show_outputs_frame(outputs, 0, outputs->canvas);
    const problem_t names = list_outputs(show);
    const bool is_laser = output->rig.kind == RIG_LASER;
    const bool loses_limits = is_laser ? had_limits : had_laser && !options->profile;
    if (loses_limits && may_reach_a_projector(output)) {
        return WRONG_CALL(problem,
                          "--out would drop the power caps and keep-out zones of the show's "
                          "outputs; add --output with one of %s, or change `out` in the show",
                          names.text);
    }
    if (show->output_count > 0) {
        problem_set(&outputs->note,
                    "--out shows the whole canvas on a %s, without the outputs' own profiles%s; "
                    "for those, add --output with one of %s",
                    rig_kind_name(output->rig.kind),
                    had_limits ? ", power caps and keep-out zones" : "", names.text);
    }
    return show_add_profile_files(show, &output->origin, problem) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int show_outputs_choose(show_outputs_t *outputs, show_t *show, const options_t *options,
                        problem_t *problem)
{
    size_t index = 0;
    if (options->output && !find_output(show, options->output, &index, problem)) {
        return WRONG_CALL(problem, "--output: %s", problem->text);
    }
    if (options->output || show->output_count == 1) {
        return run_one_output(outputs, show, index, options, problem);
    }
    if (options->outs.count > 0 || show->output_count == 0) {
        return run_whole_canvas(outputs, show, options, problem);
    }
    return run_every_output(outputs, show, options, problem);
}
