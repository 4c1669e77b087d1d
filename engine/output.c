#include "engine/output.h"

#include <string.h>

#include "base/paths.h"
#include "engine/profile/profile.h"
#include "engine/profile/values.h"

// A word that starts with a dot is a file's ending.
static const struct {
    const char *word;
    sink_kind_t kind;
    sink_open_t *open;
} FORMS[] = {
    { "window", SINK_WINDOW, NULL },
    { "audio", SINK_AUDIO, audio_sink_open },
    { "etherdream", SINK_LASER_DAC, etherdream_sink_open },
    { "idn", SINK_LASER_DAC, idn_sink_open },
    { "helios", SINK_LASER_DAC, helios_sink_open },
    { "video", SINK_PICTURE, video_sink_open },
    { ".y4m", SINK_PICTURE, video_sink_open },
    { ".png", SINK_PICTURE, png_sink_open },
    { ".wav", SINK_WAV, wav_sink_open },
    { ".vec", SINK_VEC, vec_sink_open },
    { ".ild", SINK_ILDA, ilda_sink_open },
    { ".ilda", SINK_ILDA, ilda_sink_open },
};

// The output's name if `spec` is `word` or `word`:NAME; otherwise NULL.
static const char *name_within(const char *spec, const char *word, sink_kind_t kind)
{
    const size_t length = strlen(word);
    if (strncmp(spec, word, length) != 0) {
        return NULL;
    }
    if (!spec[length]) {
        return kind == SINK_PICTURE ? "-" : "";
    }
    return spec[length] == ':' && kind != SINK_WINDOW ? spec + length + 1 : NULL;
}

bool output_add_sink(output_t *output, const char *spec, problem_t *problem)
{
    for (size_t i = 0; i < output->sink_count; i++) {
        if (strcmp(output->sinks[i].spec, spec) == 0) {
            return FAIL(problem, "the output %s is given twice", spec);
        }
    }
    if (output->sink_count == MAX_SINKS) {
        return FAIL(problem, "there are more than %d outputs", MAX_SINKS);
    }
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const char *word = FORMS[i].word;
        const char *name = word[0] == '.' ? spec : name_within(spec, word, FORMS[i].kind);
        if (word[0] == '.' ? path_has_ending(spec, word) : name != NULL) {
            output->sinks[output->sink_count++] =
                (sink_spec_t){ FORMS[i].kind, FORMS[i].open, spec, name };
            return true;
        }
    }
    return FAIL(problem, "unknown output \"%.200s\"; choose %s, or a file: %s", spec,
                SINK_DEVICE_FORMS, SINK_FILE_FORMS);
}

static const sink_spec_t *find_output(const output_t *output, sink_kind_t kind)
{
    for (size_t i = 0; i < output->sink_count; i++) {
        if (output->sinks[i].kind == kind) {
            return &output->sinks[i];
        }
    }
    return NULL;
}

bool output_has_sink(const output_t *output, sink_kind_t kind)
{
    return find_output(output, kind) != NULL;
}

bool output_is_live(const output_t *output)
{
    return find_output(output, SINK_WINDOW) || find_output(output, SINK_AUDIO) ||
           find_output(output, SINK_LASER_DAC);
}

static const sink_spec_t *find_laser_output(const output_t *output)
{
    const sink_spec_t *dac = find_output(output, SINK_LASER_DAC);
    return dac ? dac : find_output(output, SINK_ILDA);
}

rig_kind_t output_default_kind(const output_t *output)
{
    if (find_laser_output(output)) {
        return RIG_LASER;
    }
    const bool signal_leaves = find_output(output, SINK_AUDIO) || find_output(output, SINK_WAV) ||
                               find_output(output, SINK_VEC);
    return signal_leaves || output->sink_count == 0 ? RIG_SCOPE : RIG_MONITOR;
}

bool output_set(output_t *output, const char *key, const char *value, problem_t *problem)
{
    return profile_set_with_origin(&output->rig, &output->origin, key, value, problem);
}

static bool apply_setting(output_t *output, const char *setting, problem_t *problem)
{
    char key[64];
    const char *equals = strchr(setting, '=');
    if (!equals) {
        return FAIL(problem, "--set needs KEY=VALUE, not \"%.60s\"", setting);
    }
    snprintf(key, sizeof key, "%.*s", (int)(equals - setting), setting);
    return output_set(output, key, equals + 1, problem) ||
           FAIL(problem, "--set: %s", problem->text);
}

bool output_finish(output_t *output, const options_t *options, problem_t *problem)
{
    rig_t *rig = &output->rig;
    for (size_t i = 0; i < options->settings.count; i++) {
        if (!apply_setting(output, options->settings.items[i], problem)) {
            return false;
        }
    }
    const char *const shorthands[][2] = { { "rate", options->rate },
                                          { "refresh", options->refresh },
                                          { "size", options->size } };
    for (size_t i = 0; i < COUNT_OF(shorthands); i++) {
        if (shorthands[i][1] && !output_set(output, shorthands[i][0], shorthands[i][1], problem)) {
            return FAIL(problem, "--%s", problem->text);
        }
    }
    const sink_spec_t *laser = find_laser_output(output);
    if (laser && rig->kind != RIG_LASER) {
        return FAIL(problem,
                    "%s needs a laser's profile, and this one is a %s's; try --profile laser",
                    laser->spec, rig_kind_name(rig->kind));
    }
    if (rig->kind == RIG_MONITOR && find_output(output, SINK_AUDIO)) {
        return FAIL(problem,
                    "a monitor exists only in the emulator; for audio use --profile scope");
    }
    return profile_check(rig, problem);
}
