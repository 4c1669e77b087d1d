#include "app/beam/outputs.h"

#include <string.h>

#include "app/paths.h"
#include "app/profile/profile.h"
#include "app/profile/values.h"

// A word that starts with a dot is a file's ending.
static const struct {
    const char *word;
    output_kind_t kind;
    sink_open_t *open;
} FORMS[] = {
    { "window", OUTPUT_WINDOW, NULL },
    { "audio", OUTPUT_AUDIO, audio_sink_open },
    { "etherdream", OUTPUT_LASER_DAC, etherdream_sink_open },
    { "idn", OUTPUT_LASER_DAC, idn_sink_open },
    { "helios", OUTPUT_LASER_DAC, helios_sink_open },
    { "video", OUTPUT_PICTURE, video_sink_open },
    { ".y4m", OUTPUT_PICTURE, video_sink_open },
    { ".png", OUTPUT_PICTURE, png_sink_open },
    { ".wav", OUTPUT_WAV, wav_sink_open },
    { ".vec", OUTPUT_VEC, vec_sink_open },
    { ".ild", OUTPUT_ILDA, ilda_sink_open },
    { ".ilda", OUTPUT_ILDA, ilda_sink_open },
};

// The output's name if `spec` is `word` or `word`:NAME; otherwise NULL.
static const char *name_within(const char *spec, const char *word, output_kind_t kind)
{
    const size_t length = strlen(word);
    if (strncmp(spec, word, length) != 0) {
        return NULL;
    }
    if (!spec[length]) {
        return kind == OUTPUT_PICTURE ? "-" : "";
    }
    return spec[length] == ':' && kind != OUTPUT_WINDOW ? spec + length + 1 : NULL;
}

bool station_add_output(station_t *station, const char *spec, problem_t *problem)
{
    for (size_t i = 0; i < station->output_count; i++) {
        if (strcmp(station->outputs[i].spec, spec) == 0) {
            return FAIL(problem, "the output %s is given twice", spec);
        }
    }
    if (station->output_count == MAX_OUTPUTS) {
        return FAIL(problem, "there are more than %d outputs", MAX_OUTPUTS);
    }
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        const char *word = FORMS[i].word;
        const char *name = word[0] == '.' ? spec : name_within(spec, word, FORMS[i].kind);
        if (word[0] == '.' ? path_has_ending(spec, word) : name != NULL) {
            station->outputs[station->output_count++] =
                (output_t){ FORMS[i].kind, FORMS[i].open, spec, name };
            return true;
        }
    }
    return FAIL(problem, "unknown output \"%.200s\"; choose %s, or a file: %s", spec,
                OUTPUT_DEVICE_FORMS, OUTPUT_FILE_FORMS);
}

static const output_t *find_output(const station_t *station, output_kind_t kind)
{
    for (size_t i = 0; i < station->output_count; i++) {
        if (station->outputs[i].kind == kind) {
            return &station->outputs[i];
        }
    }
    return NULL;
}

bool station_has_output(const station_t *station, output_kind_t kind)
{
    return find_output(station, kind) != NULL;
}

bool station_is_live(const station_t *station)
{
    return find_output(station, OUTPUT_WINDOW) || find_output(station, OUTPUT_AUDIO) ||
           find_output(station, OUTPUT_LASER_DAC);
}

static const output_t *find_laser_output(const station_t *station)
{
    const output_t *dac = find_output(station, OUTPUT_LASER_DAC);
    return dac ? dac : find_output(station, OUTPUT_ILDA);
}

rig_kind_t station_default_kind(const station_t *station)
{
    if (find_laser_output(station)) {
        return RIG_LASER;
    }
    const bool signal_leaves = find_output(station, OUTPUT_AUDIO) ||
                               find_output(station, OUTPUT_WAV) || find_output(station, OUTPUT_VEC);
    return signal_leaves || station->output_count == 0 ? RIG_SCOPE : RIG_MONITOR;
}

bool station_set(station_t *station, const char *key, const char *value, problem_t *problem)
{
    return profile_set_with_origin(&station->rig, &station->origin, key, value, problem);
}

static bool apply_setting(station_t *station, const char *setting, problem_t *problem)
{
    char key[64];
    const char *equals = strchr(setting, '=');
    if (!equals) {
        return FAIL(problem, "--set needs KEY=VALUE, not \"%.60s\"", setting);
    }
    snprintf(key, sizeof key, "%.*s", (int)(equals - setting), setting);
    return station_set(station, key, equals + 1, problem) ||
           FAIL(problem, "--set: %s", problem->text);
}

bool station_finish(station_t *station, const options_t *options, problem_t *problem)
{
    rig_t *rig = &station->rig;
    for (size_t i = 0; i < options->settings.count; i++) {
        if (!apply_setting(station, options->settings.items[i], problem)) {
            return false;
        }
    }
    const char *const shorthands[][2] = { { "rate", options->rate },
                                          { "refresh", options->refresh },
                                          { "size", options->size } };
    for (size_t i = 0; i < COUNT_OF(shorthands); i++) {
        if (shorthands[i][1] &&
            !station_set(station, shorthands[i][0], shorthands[i][1], problem)) {
            return FAIL(problem, "--%s", problem->text);
        }
    }
    const output_t *laser = find_laser_output(station);
    if (laser && rig->kind != RIG_LASER) {
        return FAIL(problem,
                    "%s needs a laser's profile, and this one is a %s's; try --profile laser",
                    laser->spec, rig_kind_name(rig->kind));
    }
    if (rig->kind == RIG_MONITOR && find_output(station, OUTPUT_AUDIO)) {
        return FAIL(problem,
                    "a monitor exists only in the emulator; for audio use --profile scope");
    }
    return profile_check(rig, problem);
}
