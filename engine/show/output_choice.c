#include "engine/show/output_choice.h"

#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "engine/profile/saved.h"
#include "engine/show/laser_limits.h"

static bool has_laser(const output_t *output)
{
    return rig_traits(&output->rig)->hazardous;
}

// Its number, if it has no name.
static void add_name(problem_t *list, const show_t *show, size_t index)
{
    if (*show->outputs[index].name) {
        problem_list_add(list, "%s", show->outputs[index].name);
    } else {
        problem_list_add(list, "%zu", index + 1);
    }
}

static problem_t list_outputs(const show_t *show)
{
    problem_t list = { "" };
    for (size_t i = 0; i < show->output_count; i++) {
        add_name(&list, show, i);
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
static result_t load_given(output_t *given, show_t *show, const output_request_t *request,
                           problem_t *problem)
{
    *given = (output_t){ 0 };
    if (!output_add_sinks(given, &request->sinks, problem)) {
        return RESULT_REFUSED;
    }
    if (request->profile && !show_outputs_load_profile(given, show, request->profile, problem)) {
        return RESULT_FAILED;
    }
    return RESULT_OK;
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
    return !section->profile.value && output_has_sink(output, SINK_POINTS) &&
           profile_has_default(output_default_kind(output));
}

// A calibrated default describes the user's projector just as a profile that the show names does.
static bool has_own_laser(const output_t *output, const output_section_t *section)
{
    return has_laser(output) && (section->profile.value || output->origin.default_for);
}

static bool keep_own_laser(show_outputs_t *outputs, const output_section_t *section,
                           const output_t *given, const char *profile, problem_t *problem)
{
    const bool is_users_file = given->origin.file_count > 0;
    problem_set(
        &outputs->note, "the output keeps its own profile, %s, and its limits; --profile %s %s",
        section->profile.value ? section->profile.value : "your calibrated default", profile,
        is_users_file ? "only adds its keep-out zones and any lower power or range"
                      : "is not used");
    if (is_users_file &&
        !laser_limits_add(&outputs->items[0].rig.laser, &given->rig.laser, problem)) {
        return FAIL(problem, "--profile %s: %s", profile, problem->text);
    }
    return true;
}

// Gives the output the rig of a profile, or for NULL its sinks' default, without the show's keys,
// which were meant for other hardware. Laser limits among them hold on any laser.
static bool replace_rig(show_outputs_t *outputs, show_t *show, const char *profile,
                        problem_t *problem)
{
    output_t *output = &outputs->items[0];
    const bool had_limits = output_has_limits(output);
    const laser_rig_t limits = output->rig.laser;
    if (!show_outputs_load_profile(output, show, profile, problem)) {
        return false;
    }
    problem_t *note = &outputs->note;
    if (had_limits && has_laser(output)) {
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
    if (output_has_sink(output, SINK_POINTS)) {
        return has_laser(output);
    }
    const bool needs_signal = output_has_sink(output, SINK_SOUND_CARD) ||
                              (output_has_sink(output, SINK_SOUND_FILE) && !section->profile.value);
    return !rig_traits(&output->rig)->emulated_only || !needs_signal;
}

// Settles the rig of the only output, whose sinks are settled.
static bool choose_rig(show_outputs_t *outputs, show_t *show, const output_section_t *section,
                       const output_t *given, const char *profile, problem_t *problem)
{
    output_t *output = &outputs->items[0];
    const bool is_laser = has_laser(output);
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
    const bool gives_laser = has_laser(given);
    if (gives_laser && has_own_laser(output, section)) {
        return keep_own_laser(outputs, section, given, profile, problem);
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

static result_t finish(output_t *output, const output_request_t *request, problem_t *problem)
{
    if (output_finish(output, request, problem)) {
        return RESULT_OK;
    }
    if (output->label) {
        problem_set(problem, "%s: %s", output->label, problem->text);
    }
    return RESULT_REFUSED;
}

static result_t run_one_output(show_outputs_t *outputs, show_t *show, size_t index,
                               const output_request_t *request, problem_t *problem)
{
    const output_section_t *section = &show->outputs[index];
    output_t *output = &outputs->items[0];
    output_t given;
    result_t result = load_given(&given, show, request, problem);
    if (result != RESULT_OK) {
        return result;
    }
    memmove(output, &outputs->items[index], sizeof *output);
    output->label = *section->name ? section->name : NULL;
    outputs->count = 1;
    show_outputs_frame(outputs, 0, section->region);

    const char *profile = request->profile;
    const bool redirected = given.sink_count > 0;
    if (profile && implies_calibrated_laser(output, section)) {
        // The outputs may have been built with --profile, which must not cost an export its limits.
        if (!redirected) {
            outputs->sets_default_aside = true;
        } else if (!show_outputs_set_rig(output, show, section, NULL, problem)) {
            return RESULT_FAILED;
        }
    }
    const bool two_lasers = profile && has_own_laser(output, section) && has_laser(&given);
    if (redirected) {
        memcpy(output->sinks, given.sinks, sizeof output->sinks);
        output->sink_count = given.sink_count;
    }
    if (redirected || two_lasers) {
        if (!choose_rig(outputs, show, section, &given, profile, problem)) {
            return RESULT_REFUSED;
        }
    } else if (profile && section->profile.value) {
        note_unused_profile(outputs, profile);
    }
    result = finish(output, request, problem);
    const bool to_new_card = redirected && output_has_sink(output, SINK_SOUND_CARD);
    if (result == RESULT_OK && two_lasers && to_new_card &&
        !check_wiring(&output->rig, &given.rig, profile, problem)) {
        return RESULT_REFUSED;
    }
    return result;
}

static result_t run_every_output(show_outputs_t *outputs, const show_t *show,
                                 const output_request_t *request, problem_t *problem)
{
    for (size_t i = 0; i < outputs->count; i++) {
        if (request->profile && show->outputs[i].profile.value) {
            note_unused_profile(outputs, request->profile);
        }
        if (request->profile && implies_calibrated_laser(&outputs->items[i], &show->outputs[i])) {
            outputs->sets_default_aside = true;
        }
        const result_t result = finish(&outputs->items[i], request, problem);
        if (result != RESULT_OK) {
            return result;
        }
    }
    return RESULT_OK;
}

// Whether the outputs before it leave nothing of its region, as far as a grid of points can tell.
static bool repeats_earlier_outputs(const show_outputs_t *outputs, size_t index)
{
    enum { STEPS = 64 };
    const box_t region = outputs->items[index].region;
    const point_t step = point_scale(box_size(region), 1.0f / STEPS);
    for (int i = 0; i < STEPS * STEPS; i++) {
        const int column = i % STEPS, row = i / STEPS;
        const point_t at = { region.low.x + ((float)column + 0.5f) * step.x,
                             region.low.y + ((float)row + 0.5f) * step.y };
        bool is_covered = false;
        for (size_t j = 0; j < index; j++) {
            is_covered |= box_contains(outputs->items[j].region, (box_t){ at, at });
        }
        if (!is_covered) {
            return false;
        }
    }
    return true;
}

// In a film, an output that only repeats others would lie on top of them and spoil their colours.
static result_t share_pictures(show_outputs_t *outputs, const show_t *show, const output_t *given,
                               const output_request_t *request, problem_t *problem)
{
    problem_t left_out = { "" };
    for (size_t i = 0; i < outputs->count; i++) {
        output_t *output = &outputs->items[i];
        const bool repeats = repeats_earlier_outputs(outputs, i);
        output->sink_count = 0;
        for (const sink_spec_t *s = given->sinks; s < given->sinks + given->sink_count; s++) {
            if (!repeats || !sink_is(s, SINK_FILM)) {
                output->sinks[output->sink_count++] = *s;
            }
        }
        if (output->sink_count < given->sink_count) {
            add_name(&left_out, show, i);
        }
    }
    if (left_out.text[0]) {
        problem_set(&outputs->note,
                    "the film leaves out each output that only repeats earlier ones (%s); "
                    "--output films one of them",
                    left_out.text);
    }
    return run_every_output(outputs, show, request, problem);
}

static bool may_reach_a_projector(const output_t *output)
{
    return output_has_sink(output, SINK_CHANNELS) || output_has_sink(output, SINK_POINTS);
}

// Zones lie in each projector's own field, so no one rig could keep those of several.
static result_t run_whole_canvas(show_outputs_t *outputs, show_t *show,
                                 const output_request_t *request, problem_t *problem)
{
    bool had_laser = false, had_limits = false;
    for (size_t i = 0; i < outputs->count; i++) {
        had_laser |= has_laser(&outputs->items[i]);
        had_limits |= output_has_limits(&outputs->items[i]);
    }
    output_t *output = &outputs->items[0];
    const result_t result =
        output_make(output, request, (output_defaults_t){ .sink = "window" }, problem);
    if (result != RESULT_OK) {
        return result;
    }
    outputs->count = 1;
    show_outputs_frame(outputs, 0, show_canvas(show));
    const problem_t names = list_outputs(show);
    const bool is_laser = has_laser(output);
    const bool loses_limits = is_laser ? had_limits : had_laser && !request->profile;
    if (loses_limits && may_reach_a_projector(output)) {
        return REFUSE(problem,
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
    if (!show_add_profile_files(show, &output->origin, problem)) {
        return RESULT_FAILED;
    }
    return RESULT_OK;
}

result_t show_outputs_choose(show_outputs_t *outputs, show_t *show, const char *name,
                             const output_request_t *request, problem_t *problem)
{
    size_t index = 0;
    if (name && !find_output(show, name, &index, problem)) {
        return REFUSE(problem, "--output: %s", problem->text);
    }
    if (name || show->output_count == 1) {
        return run_one_output(outputs, show, index, request, problem);
    }
    output_t given = { 0 };
    if (!output_add_sinks(&given, &request->sinks, problem)) {
        return RESULT_REFUSED;
    }
    const bool is_preview = given.sink_count > 0 && output_has_only(&given, SINK_PICTURE);
    if (show->output_count > 0 && !request->profile && is_preview) {
        return share_pictures(outputs, show, &given, request, problem);
    }
    if (request->sinks.count > 0 || show->output_count == 0) {
        return run_whole_canvas(outputs, show, request, problem);
    }
    return run_every_output(outputs, show, request, problem);
}
