#include "engine/calibrate/calibration.h"

#include "base/file_info.h"
#include "base/file_place.h"
#include "base/paths.h"
#include "engine/calibrate/loopback.h"
#include "engine/calibrate/pattern_player.h"
#include "engine/calibrate/photo_calibration.h"
#include "engine/profile/saved.h"
#include "engine/warnings.h"
#include "output/audio/host.h"

static bool open_target(calibration_t *self, problem_t *problem)
{
    output_t *output = &self->output;
    const char *name = self->request.save;
    if (!name) {
        name = rig_traits(&output->rig)->calibrated_name;
    }
    const bool saves = output_is_live(output) || self->request.photo;
    if (saves && !profile_can_save(name, problem)) {
        return false;
    }
    if (!target_open(&self->target, name, &output->rig, &output->origin, &self->reporter,
                     problem)) {
        return false;
    }
    if (!self->request.photo) {
        target_report_changes(&self->target, &output->rig, &self->reporter);
    } else if (!target_carry_setup(&self->target, &output->rig, &output->origin, &self->reporter,
                                   problem)) {
        return false;
    }
    if (self->guide.as_default) {
        target_warn_of_default(&self->target, &output->rig, &self->reporter);
    }
    self->guide.target = &self->target;
    return true;
}

static bool check_request(const calibration_request_t *request, const output_request_t *output,
                          problem_t *problem)
{
    const int ways = request->pattern + (request->photo != NULL) + request->loopback +
                     (request->first_step != NULL);
    if (ways > 1 && (request->pattern || request->photo)) {
        return FAIL(problem, "give only one of --pattern, --photo, --loopback and --step");
    }
    if (request->pattern && (request->save || request->make_default)) {
        return FAIL(problem,
                    "--pattern saves nothing; name the rig with --profile, and give --save "
                    "to --photo afterwards");
    }
    if (request->photo && output->sinks.count > 0) {
        return FAIL(problem, "--photo draws nothing, so it takes no --out; name the rig with "
                             "--profile, and see the fit with --overlay FILE.png");
    }
    if (request->photo && request->make_default && !request->save) {
        return FAIL(problem, "with --photo, --default needs --save NAME");
    }
    if (request->overlay && (!request->photo || !path_has_ending(request->overlay, ".png"))) {
        return FAIL(problem, "--overlay goes with --photo, and its file must end in .png");
    }
    return true;
}

// A photograph changes only a part of a profile, so unless another is named it starts from the one
// that it replaces.
static result_t load_for_photo(calibration_t *self, const output_request_t *given,
                               problem_t *problem)
{
    output_request_t request = *given;
    char path[PATH_MAX];
    const char *save = self->request.save;
    if (save && !profile_save_path(save, false, path, problem)) {
        return RESULT_FAILED;
    }
    if (save && !request.profile && file_exists(path)) {
        request.profile = save;
    }
    self->profile_is_guessed = !request.profile;
    return output_make(&self->output, &request, (output_defaults_t){ 0 }, problem);
}

static result_t load_output(calibration_t *self, const output_request_t *request,
                            problem_t *problem)
{
    if (self->request.photo) {
        return load_for_photo(self, request, problem);
    }
    const output_defaults_t defaults = { .sink = self->request.loopback ? "audio" : "window",
                                         .needs_hardware = true };
    return output_make(&self->output, request, defaults, problem);
}

// The profile is to keep the card's whole name, since numbers change and a part may come to match
// another. A card that cannot be found is left for the opening to report.
static void remember_device(output_t *output)
{
    if (origin_of_key(&output->origin, "device") == GIVEN_DIRECTLY) {
        return;
    }
    for (const sink_spec_t *spec = output->sinks; spec < output->sinks + output->sink_count;
         spec++) {
        audio_device_t device;
        problem_t missing;
        if (sink_is(spec, SINK_SOUND_CARD) && spec->name[0] &&
            host_find(spec->name, AUDIO_OUTPUT, &device, &missing)) {
            snprintf(output->rig.device, sizeof output->rig.device, "%s", device.name);
            return;
        }
    }
}

result_t calibration_prepare(calibration_t *calibration, const calibration_request_t *request,
                             const output_request_t *output, reporter_t reporter,
                             problem_t *problem)
{
    *calibration =
        (calibration_t){ .request = *request,
                         .reporter = reporter,
                         .guide = { .as_default = request->make_default || !request->save,
                                    .first_step = request->first_step } };
    if (!check_request(request, output, problem)) {
        return RESULT_REFUSED;
    }
    const result_t made = load_output(calibration, output, problem);
    if (made != RESULT_OK) {
        return made;
    }
    output_report_default(&calibration->output, &reporter);
    if (request->pattern) {
        return pattern_source_prepare(&calibration->output, problem) ? RESULT_OK : RESULT_FAILED;
    }
    remember_device(&calibration->output);
    // Patterns that only go into files are never saved, but they keep to a named profile's zones.
    const bool has_target = output_is_live(&calibration->output) || request->save;
    if (has_target && !open_target(calibration, problem)) {
        return RESULT_FAILED;
    }
    return RESULT_OK;
}

static bool open_guide(source_t *source, void *argument, const source_context_t *context,
                       problem_t *problem)
{
    return guide_open(source, argument, context, problem);
}

void calibration_describe(calibration_t *calibration, engine_desc_t *desc)
{
    calibration->replaced_path = calibration->guide.target ? calibration->target.path : NULL;
    desc->source =
        (source_desc_t){ .open = calibration->request.pattern ? pattern_source_open : open_guide,
                         .argument = &calibration->guide,
                         .ends = true,
                         .reads = &calibration->replaced_path,
                         .read_count = 1 };
    desc->outputs = &calibration->output;
    desc->output_count = 1;
}

static result_t save_measured(const calibration_t *self, problem_t *problem)
{
    const rig_t *rig = &self->output.rig;
    target_report_changes(&self->target, rig, &self->reporter);
    if (!target_save(&self->target, rig, self->guide.as_default, &self->reporter, problem)) {
        return RESULT_FAILED;
    }
    return RESULT_OK;
}

result_t calibration_measure(calibration_t *calibration, problem_t *problem)
{
    const calibration_request_t *request = &calibration->request;
    const reporter_t *reporter = &calibration->reporter;
    output_t *output = &calibration->output;
    const sink_spec_t *card = &output->sinks[0];
    if (output->sink_count != 1 || !sink_is(card, SINK_SOUND_CARD)) {
        return REFUSE(problem, "--loopback needs one output, --out audio[:DEVICE]");
    }
    sink_spec_t input;
    if (!sink_spec_parse(&input, request->input ? request->input : card->text, problem) ||
        !sink_is(&input, SINK_SOUND_CARD)) {
        return REFUSE(problem, "--in needs audio[:DEVICE]");
    }
    // The test signal does not pass the guard.
    const rig_traits_t *traits = rig_traits(&output->rig);
    if (traits->hazardous || !traits->has_card_filters) {
        return REFUSE(problem, "--loopback is for a scope's profile; unplug any laser first");
    }
    const bool is_remembered = !card->name[0] && output->rig.device[0];
    const char *device = is_remembered ? output->rig.device : card->name;
    const loopback_desc_t desc = { .output = device,
                                   .by_whole_name = is_remembered,
                                   .input = request->input ? input.name : device,
                                   .input_highpass_hz = request->input_highpass_hz,
                                   .reporter = *reporter };
    warn_about_output(output, reporter);
    if (!loopback_calibrate(&desc, &output->rig, problem)) {
        return RESULT_FAILED;
    }
    return save_measured(calibration, problem);
}

static bool is_same_file(const char *a, const char *b)
{
    return a && b && file_place_equal(file_place_of(a), file_place_of(b));
}

result_t calibration_read_photo(calibration_t *calibration, problem_t *problem)
{
    const calibration_request_t *request = &calibration->request;
    const reporter_t *reporter = &calibration->reporter;
    output_t *output = &calibration->output;
    const char *saved = request->save ? calibration->target.path : NULL;
    if (is_same_file(request->overlay, request->photo) || is_same_file(request->overlay, saved)) {
        return REFUSE(problem, "%s would be overwritten by the overlay; give that another name",
                      request->overlay);
    }
    origin_warn_of_unused_keys(&output->origin, &output->rig, reporter);
    if (calibration->profile_is_guessed) {
        report(reporter, "taking this for a scope; for a laser, give its --profile");
    }
    const photo_request_t photo = { request->photo, request->overlay, *reporter };
    if (!photo_calibrate(&photo, &output->rig, problem)) {
        return RESULT_FAILED;
    }
    warn_about_centring(&output->rig, reporter);
    if (!request->save) {
        report(reporter, "nothing was saved; --save NAME does that");
        return RESULT_OK;
    }
    return save_measured(calibration, problem);
}
