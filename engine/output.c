#include "engine/output.h"

#include <string.h>

#include "engine/profile/profile.h"
#include "engine/profile/saved.h"

bool output_add_sink(output_t *output, const char *text, problem_t *problem)
{
    for (size_t i = 0; i < output->sink_count; i++) {
        if (strcmp(output->sinks[i].text, text) == 0) {
            return FAIL(problem, "the output %s is given twice", text);
        }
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

bool output_is_live(const output_t *output)
{
    return output_has_sink(output, SINK_WINDOW) || output_has_sink(output, SINK_DEVICE);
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
    if (defaults.rate_hz && !rig_kind_traits(output->rig.kind)->has_point_rate) {
        output->rig.rate_hz = defaults.rate_hz;
    }
    return RESULT_OK;
}

static bool apply_setting(output_t *output, const char *setting, problem_t *problem)
{
    char key[64];
    const char *equals = strchr(setting, '=');
    if (!equals) {
        return FAIL(problem, "--set needs KEY=VALUE, not \"%.60s\"", setting);
    }
    snprintf(key, sizeof key, "%.*s", (int)(equals - setting), setting);
    if (!output_set(output, key, equals + 1, problem)) {
        return FAIL(problem, "--set: %s", problem->text);
    }
    return true;
}

static bool check_sinks(const output_t *output, problem_t *problem)
{
    const rig_traits_t *traits = rig_kind_traits(output->rig.kind);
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
    for (size_t i = 0; i < request->settings.count; i++) {
        if (!apply_setting(output, request->settings.items[i], problem)) {
            return false;
        }
    }
    const struct {
        const char *key, *value;
    } shorthands[] = { { "rate", request->rate },
                       { "refresh", request->refresh },
                       { "size", request->size } };
    for (size_t i = 0; i < COUNT_OF(shorthands); i++) {
        if (!shorthands[i].value) {
            continue;
        }
        if (!output_set(output, shorthands[i].key, shorthands[i].value, problem)) {
            return FAIL(problem, "--%s", problem->text);
        }
    }
    if (!check_sinks(output, problem)) {
        return false;
    }
    return profile_check(&output->rig, problem);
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
    return RESULT_OK;
}

void output_report_default(const output_t *output, const reporter_t *reporter)
{
    if (output->origin.default_for) {
        report(reporter, "using your calibrated default; --profile %s is the shipped one",
               output->origin.default_for);
    }
}
