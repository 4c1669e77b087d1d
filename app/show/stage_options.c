#include "app/show/stage_options.h"

#include <string.h>
#include <strings.h>

#include "app/commands/commands.h"
#include "app/profile/saved.h"
#include "app/profile/values.h"
#include "app/show/laser_limits.h"
#include "input/number.h"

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

// A station with the sinks of --out and the rig of --profile, each as far as it is given.
static int read_request(station_t *request, show_t *show, const options_t *options,
                        problem_t *problem)
{
    *request = (station_t){ 0 };
    for (size_t i = 0; i < options->outs.count; i++) {
        if (!station_add_output(request, options->outs.items[i], problem)) {
            return EXIT_WRONG_CALL;
        }
    }
    if (options->profile && !stage_load_profile(request, show, options->profile, problem)) {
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

// Whether the calibrated laser is the output's rig when there is no --profile. The station must
// still have the show's own sinks.
static bool implies_calibrated_laser(const station_t *station, const show_output_t *output)
{
    return !output->profile.value && station_default_kind(station) == RIG_LASER &&
           profile_has_default(RIG_LASER);
}

// A calibrated default describes the user's projector just as a profile that the show names does.
static bool has_own_laser(const station_t *station, const show_output_t *output)
{
    return station->rig.kind == RIG_LASER && (output->profile.value || station->origin.default_for);
}

static bool keep_own_laser(stage_t *stage, const show_output_t *output, const station_t *request,
                           const char *profile, problem_t *problem)
{
    const bool is_users_file = request->origin.file_count > 0;
    problem_set(&stage->note,
                "the output keeps its own profile, %s, and its limits; --profile %s %s",
                output->profile.value ? output->profile.value : "your calibrated default", profile,
                is_users_file ? "only adds its keep-out zones and any lower power or range"
                              : "is not used");
    if (is_users_file &&
        !laser_limits_add(&stage->stations[0].rig.laser, &request->rig.laser, problem)) {
        return FAIL(problem, "--profile %s: %s", profile, problem->text);
    }
    return true;
}

// Gives the station the rig of a profile, or for NULL its sinks' default, without the show's keys,
// which were meant for other hardware. Laser limits among them hold on any laser.
static bool replace_rig(stage_t *stage, show_t *show, const char *profile, problem_t *problem)
{
    station_t *station = &stage->stations[0];
    const bool had_limits = station_has_limits(station);
    const laser_rig_t limits = station->rig.laser;
    if (!stage_load_profile(station, show, profile, problem)) {
        return false;
    }
    problem_t *note = &stage->note;
    if (had_limits && station->rig.kind == RIG_LASER) {
        problem_set(note, "%s; its power cap and keep-out zones still apply", note->text);
        return laser_limits_add(&station->rig.laser, &limits, problem);
    }
    if (had_limits) {
        problem_set(note,
                    "warning: %s; this is a %s, so its power cap, its keep-out zones and the "
                    "laser guard do not apply",
                    note->text, rig_kind_name(station->rig.kind));
    }
    return true;
}

// A monitor that only a window or a picture implied is no choice of what a WAV file should hold.
static bool suits_its_sinks(const station_t *station, const show_output_t *output)
{
    if (station_default_kind(station) == RIG_LASER) {
        return station->rig.kind == RIG_LASER;
    }
    const bool needs_signal = station_has_output(station, OUTPUT_AUDIO) ||
                              (station_has_output(station, OUTPUT_WAV) && !output->profile.value);
    return station->rig.kind != RIG_MONITOR || !needs_signal;
}

// Settles the rig of the only station, whose sinks are settled.
static bool choose_rig(stage_t *stage, show_t *show, const show_output_t *output,
                       const station_t *request, const char *profile, problem_t *problem)
{
    station_t *station = &stage->stations[0];
    const bool is_laser = station->rig.kind == RIG_LASER;
    if (!profile) {
        if (suits_its_sinks(station, output)) {
            return true;
        }
        const char *usual = profile_default_name(station_default_kind(station));
        problem_set(&stage->note,
                    "the output is a %s, which does not suit --out, so the profile %s replaces "
                    "its profile and keys",
                    rig_kind_name(station->rig.kind), usual);
        return replace_rig(stage, show, NULL, problem);
    }
    const bool gives_laser = request->rig.kind == RIG_LASER;
    if (gives_laser && has_own_laser(station, output)) {
        return keep_own_laser(stage, output, request, profile, problem);
    }
    if (!output->profile.value && (gives_laser || !is_laser)) {
        return stage_set_rig(station, show, output, profile, problem);
    }
    problem_set(&stage->note, "--profile %s replaces the output's profile and keys", profile);
    return replace_rig(stage, show, profile, problem);
}

static void note_unused_profile(stage_t *stage, const char *profile)
{
    problem_set(&stage->note,
                "--profile %s is only for outputs that name no profile; the others keep their own",
                profile);
}

static int finish(station_t *station, const options_t *options, problem_t *problem)
{
    if (station_finish(station, options, problem)) {
        return EXIT_SUCCESS;
    }
    if (station->label) {
        problem_set(problem, "%s: %s", station->label, problem->text);
    }
    return EXIT_WRONG_CALL;
}

static int run_one_output(stage_t *stage, show_t *show, size_t index, const options_t *options,
                          problem_t *problem)
{
    const show_output_t *output = &show->outputs[index];
    station_t *station = &stage->stations[0];
    station_t request;
    int status = read_request(&request, show, options, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    memmove(station, &stage->stations[index], sizeof *station);
    station->label = *output->name ? output->name : NULL;
    stage->count = 1;
    stage_frame(stage, 0, output->region);

    const char *profile = options->profile;
    const bool redirected = request.output_count > 0;
    if (profile && implies_calibrated_laser(station, output)) {
        // The stage may have been built with --profile, which must not cost an export its limits.
        if (!redirected) {
            stage->sets_default_aside = true;
        } else if (!stage_set_rig(station, show, output, NULL, problem)) {
            return EXIT_FAILURE;
        }
    }
    const bool two_lasers =
        profile && has_own_laser(station, output) && request.rig.kind == RIG_LASER;
    if (redirected) {
        memcpy(station->outputs, request.outputs, sizeof station->outputs);
        station->output_count = request.output_count;
    }
    if (redirected || two_lasers) {
        if (!choose_rig(stage, show, output, &request, profile, problem)) {
            return EXIT_WRONG_CALL;
        }
    } else if (profile && output->profile.value) {
        note_unused_profile(stage, profile);
    }
    status = finish(station, options, problem);
    const bool to_new_card = redirected && station_has_output(station, OUTPUT_AUDIO);
    if (status == EXIT_SUCCESS && two_lasers && to_new_card &&
        !check_wiring(&station->rig, &request.rig, profile, problem)) {
        return EXIT_WRONG_CALL;
    }
    return status;
}

static int run_every_output(stage_t *stage, const show_t *show, const options_t *options,
                            problem_t *problem)
{
    for (size_t i = 0; i < stage->count; i++) {
        if (options->profile && show->outputs[i].profile.value) {
            note_unused_profile(stage, options->profile);
        }
        if (options->profile && implies_calibrated_laser(&stage->stations[i], &show->outputs[i])) {
            stage->sets_default_aside = true;
        }
        const int status = finish(&stage->stations[i], options, problem);
        if (status != EXIT_SUCCESS) {
            return status;
        }
    }
    return EXIT_SUCCESS;
}

static bool may_reach_a_projector(const station_t *station)
{
    return station_has_output(station, OUTPUT_WAV) || station_has_output(station, OUTPUT_AUDIO) ||
           station_has_output(station, OUTPUT_ILDA) ||
           station_has_output(station, OUTPUT_LASER_DAC);
}

// Zones lie in each projector's own field, so no one rig could keep those of several.
static int run_whole_canvas(stage_t *stage, show_t *show, const options_t *options,
                            problem_t *problem)
{
    bool had_laser = false, had_limits = false;
    for (size_t i = 0; i < stage->count; i++) {
        had_laser |= stage->stations[i].rig.kind == RIG_LASER;
        had_limits |= station_has_limits(&stage->stations[i]);
    }
    station_t *station = &stage->stations[0];
    const int status = station_from_options(station, options, 0, problem);
    if (status != EXIT_SUCCESS) {
        return status;
    }
    stage->count = 1;
    stage_frame(stage, 0, stage->canvas);
    const problem_t names = list_outputs(show);
    const bool is_laser = station->rig.kind == RIG_LASER;
    const bool loses_limits = is_laser ? had_limits : had_laser && !options->profile;
    if (loses_limits && may_reach_a_projector(station)) {
        return WRONG_CALL(problem,
                          "--out would drop the power caps and keep-out zones of the show's "
                          "outputs; add --output with one of %s, or change `out` in the show",
                          names.text);
    }
    if (show->output_count > 0) {
        problem_set(&stage->note,
                    "--out shows the whole canvas on a %s, without the outputs' own profiles%s; "
                    "for those, add --output with one of %s",
                    rig_kind_name(station->rig.kind),
                    had_limits ? ", power caps and keep-out zones" : "", names.text);
    }
    return show_add_profile_files(show, &station->origin, problem) ? EXIT_SUCCESS : EXIT_FAILURE;
}

int stage_apply_options(stage_t *stage, show_t *show, const options_t *options, problem_t *problem)
{
    size_t index = 0;
    if (options->output && !find_output(show, options->output, &index, problem)) {
        return WRONG_CALL(problem, "--output: %s", problem->text);
    }
    if (options->output || show->output_count == 1) {
        return run_one_output(stage, show, index, options, problem);
    }
    if (options->outs.count > 0 || show->output_count == 0) {
        return run_whole_canvas(stage, show, options, problem);
    }
    return run_every_output(stage, show, options, problem);
}
