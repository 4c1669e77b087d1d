#include "engine/calibrate/calibration.h"

#include "engine/calibrate/loopback.h"
#include "engine/profile/saved.h"
#include "engine/warnings.h"

static bool open_target(calibration_t *self, problem_t *problem)
{
    output_t *output = &self->output;
    const char *name = self->request.save;
    if (!name) {
        name = rig_traits(&output->rig)->calibrated_name;
    }
    if (output_is_live(output) && !profile_can_save(name, problem)) {
        return false;
    }
    if (!target_open(&self->target, name, &output->rig, &output->origin, &self->reporter,
                     problem)) {
        return false;
    }
    target_report_changes(&self->target, &output->rig, &self->reporter);
    if (self->guide.as_default) {
        target_warn_of_default(&self->target, &output->rig, &self->reporter);
    }
    self->guide.target = &self->target;
    return true;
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
    const output_defaults_t defaults = { .sink = request->loopback ? "audio" : "window",
                                         .needs_hardware = true };
    const result_t made = output_make(&calibration->output, output, defaults, problem);
    if (made != RESULT_OK) {
        return made;
    }
    output_report_default(&calibration->output, &reporter);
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
    desc->source = (source_desc_t){ .open = open_guide,
                                    .argument = &calibration->guide,
                                    .ends = true,
                                    .reads = &calibration->replaced_path,
                                    .read_count = 1 };
    desc->outputs = &calibration->output;
    desc->output_count = 1;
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
    const loopback_desc_t desc = { .output = card->name,
                                   .input = input.name,
                                   .input_highpass_hz = request->input_highpass_hz,
                                   .reporter = *reporter };
    warn_about_output(output, reporter);
    if (!loopback_calibrate(&desc, &output->rig, problem)) {
        return RESULT_FAILED;
    }
    target_report_changes(&calibration->target, &output->rig, reporter);
    if (!target_save(&calibration->target, &output->rig, calibration->guide.as_default, reporter,
                     problem)) {
        return RESULT_FAILED;
    }
    return RESULT_OK;
}
