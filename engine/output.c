#include "engine/output.h"

#include <string.h>

#include "base/process.h"
#include "base/wall_clock.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"

bool output_request_override(output_request_t *request, const char *key, size_t key_length,
                             const char *value, const char *prefix, problem_t *problem)
{
    if (request->override_count == MAX_KEY_OVERRIDES) {
        return FAIL(problem, "more than %d keys are overridden", MAX_KEY_OVERRIDES);
    }
    key_override_t *added = &request->overrides[request->override_count++];
    *added = (key_override_t){ .value = value, .prefix = prefix };
    memcpy(added->key, key, key_length < sizeof added->key ? key_length : sizeof added->key - 1);
    return true;
}

const sink_spec_t *output_sink_named(const output_t *output, const char *text)
{
    for (size_t i = 0; i < output->sink_count; i++) {
        if (strcmp(output->sinks[i].text, text) == 0) {
            return &output->sinks[i];
        }
    }
    return NULL;
}

bool output_add_sink(output_t *output, const char *text, problem_t *problem)
{
    if (output_sink_named(output, text)) {
        return FAIL(problem, "the output %s is given twice", text);
    }
    if (output->sink_count == MAX_SINKS) {
        return FAIL(problem, "there are more than %d outputs", MAX_SINKS);
    }
    if (!sink_spec_parse(&output->sinks[output->sink_count], text, problem)) {
        return false;
    }
    output->sink_count++;
    return true;
}

bool output_add_sinks(output_t *output, const word_list_t *sinks, problem_t *problem)
{
    for (size_t i = 0; i < sinks->count; i++) {
        if (!output_add_sink(output, sinks->items[i], problem)) {
            return false;
        }
    }
    return true;
}

static const sink_spec_t *find_sink(const output_t *output, unsigned traits)
{
    for (size_t i = 0; i < output->sink_count; i++) {
        if (sink_is(&output->sinks[i], traits)) {
            return &output->sinks[i];
        }
    }
    return NULL;
}

bool output_has_sink(const output_t *output, unsigned traits)
{
    return find_sink(output, traits) != NULL;
}

bool output_has_only(const output_t *output, unsigned traits)
{
    bool all = true;
    for (size_t i = 0; i < output->sink_count; i++) {
        all &= sink_is(&output->sinks[i], traits);
    }
    return all;
}

bool output_is_live(const output_t *output)
{
    return output_has_sink(output, SINK_WINDOW) || output_has_sink(output, SINK_DEVICE);
}

uint64_t output_usual_seed(const output_t *output)
{
    if (!output_is_live(output)) {
        return 1;
    }
    return (uint64_t)wall_clock_now() * 65599 + (uint64_t)process_id();
}

bool output_has_live_laser(const output_t *output)
{
    return rig_traits(&output->rig)->hazardous && output_has_sink(output, SINK_DEVICE);
}

rig_kind_t output_default_kind(const output_t *output)
{
    if (output_has_sink(output, SINK_POINTS)) {
        return RIG_LASER;
    }
    if (output_has_sink(output, SINK_CHANNELS) || output_has_sink(output, SINK_LISTS)) {
        return RIG_SCOPE;
    }
    return output->sink_count == 0 ? RIG_SCOPE : RIG_MONITOR;
}

bool output_set(output_t *output, const char *key, const char *value, problem_t *problem)
{
    return profile_set_with_origin(&output->rig, &output->origin, key, value, problem);
}

result_t output_load(output_t *output, const output_request_t *request, output_defaults_t defaults,
                     problem_t *problem)
{
    *output = (output_t){ 0 };
    if (!output_add_sinks(output, &request->sinks, problem)) {
        return RESULT_REFUSED;
    }
    if (output->sink_count == 0 && defaults.sink) {
        if (!output_add_sink(output, defaults.sink, problem)) {
            return RESULT_REFUSED;
        }
    }
    rig_kind_t kind = output_default_kind(output);
    if (defaults.needs_hardware && rig_kind_traits(kind)->emulated_only) {
        kind = RIG_SCOPE;
    }
    const char *name = request->profile;
    if (!profile_load_or_default(&output->rig, &output->origin, name, kind, problem)) {
        return name && !profile_is_path(name) ? RESULT_REFUSED : RESULT_FAILED;
    }
    if (defaults.rate_hz && !rig_traits(&output->rig)->has_point_rate) {
        output->rig.rate_hz = defaults.rate_hz;
    }
    return RESULT_OK;
}

static bool check_sinks(const output_t *output, problem_t *problem)
{
    const rig_traits_t *traits = rig_traits(&output->rig);
    const sink_spec_t *laser = find_sink(output, SINK_LASER_DAC);
    if (!laser) {
        laser = find_sink(output, SINK_POINTS);
    }
    if (laser && !traits->hazardous) {
        return FAIL(problem,
                    "%s needs a laser's profile, and this one is a %s's; try --profile laser",
                    laser->text, traits->name);
    }
    if (traits->emulated_only && output_has_sink(output, SINK_SOUND_CARD)) {
        return FAIL(problem, "a %s exists only in the emulator; for audio use --profile scope",
                    traits->name);
    }
    return true;
}

bool output_finish(output_t *output, const output_request_t *request, problem_t *problem)
{
    for (size_t i = 0; i < request->override_count; i++) {
        const key_override_t *given = &request->overrides[i];
        if (!output_set(output, given->key, given->value, problem)) {
            return FAIL(problem, "%s%s", given->prefix, problem->text);
        }
    }
    if (!check_sinks(output, problem)) {
        return false;
    }
    return profile_check(&output->rig, problem);
}

// Naming a scope's profile is a way to name its card. A laser's goes on meaning a preview.
static bool goes_to_own_device(const output_t *output, const output_request_t *request)
{
    const rig_traits_t *traits = rig_traits(&output->rig);
    return request->profile && request->sinks.count == 0 && output_is_live(output) &&
           output->rig.device[0] && !traits->hazardous && !traits->emulated_only;
}

result_t output_make(output_t *output, const output_request_t *request, output_defaults_t defaults,
                     problem_t *problem)
{
    const result_t loaded = output_load(output, request, defaults, problem);
    if (loaded != RESULT_OK) {
        return loaded;
    }
    if (!output_finish(output, request, problem)) {
        return RESULT_REFUSED;
    }
    if (goes_to_own_device(output, request)) {
        output->sinks[0] = (sink_spec_t){ sink_kind_named("audio"), "audio", "" };
    }
    return RESULT_OK;
}

void output_report_default(const output_t *output, const reporter_t *reporter)
{
    if (output->origin.default_for) {
        report(reporter, "using your calibrated default; --profile %s is the shipped one",
               output->origin.default_for);
    }
}
