#include "app/show/stage.h"

#include <ctype.h>
#include <string.h>

#include "app/paths.h"
#include "app/profile/profile.h"
#include "app/profile/saved.h"
#include "app/profile/values.h"

static bool is_out(const setting_t *setting)
{
    return strcmp(setting->key, "out") == 0;
}

// The value of `out`, with a device's kind in lower case and a file's path from the show's folder.
static const char *locate(show_t *show, const char *value, problem_t *problem)
{
    char spec[PATH_MAX], path[PATH_MAX], located[2 * PATH_MAX];
    snprintf(spec, sizeof spec, "%s", value);
    const size_t kind_length = strcspn(spec, ":./");
    const bool has_kind = spec[kind_length] == ':' || spec[kind_length] == '\0';
    for (size_t i = 0; has_kind && i < kind_length; i++) {
        spec[i] = (char)tolower((unsigned char)spec[i]);
    }
    station_t probe = { 0 };
    if (!station_add_output(&probe, spec, problem)) {
        return NULL;
    }
    const output_t *output = &probe.outputs[0];
    if (station_is_live(&probe) || strcmp(output->name, "-") == 0) {
        return show_keep(show, spec, problem);
    }
    if (!path_beside(show->path, output->name, path, problem)) {
        return NULL;
    }
    snprintf(located, sizeof located, "%.*s%s", (int)(output->name - spec), spec, path);
    return show_keep(show, located, problem);
}

static bool add_out(stage_t *stage, show_t *show, const char *value, problem_t *problem)
{
    const char *spec = locate(show, value, problem);
    for (const station_t *s = stage->stations; spec && s < stage->stations + stage->count; s++) {
        for (size_t i = 0; i < s->output_count; i++) {
            if (strcmp(s->outputs[i].spec, spec) == 0) {
                return FAIL(problem, "%s belongs to another [output] already", value);
            }
        }
    }
    return spec && station_add_output(&stage->stations[stage->count], spec, problem);
}

bool stage_load_profile(station_t *station, show_t *show, const char *name, problem_t *problem)
{
    const rig_kind_t kind = station_default_kind(station);
    if (!profile_load_or_default(&station->rig, &station->origin, name, kind, problem)) {
        return false;
    }
    return show_add_profile_files(show, &station->origin, problem);
}

static bool load_profile(station_t *station, show_t *show, const char *own, const char *fallback,
                         problem_t *problem)
{
    char path[PATH_MAX];
    const char *name = own ? own : fallback;
    if (own && profile_is_path(own)) {
        if (!path_beside(show->path, own, path, problem)) {
            return false;
        }
        name = path;
    }
    return stage_load_profile(station, show, name, problem);
}

static bool override(station_t *station, const show_output_t *output, const setting_t *setting,
                     problem_t *problem)
{
    const profile_key_t *key = profile_key_find(setting->key);
    if (!profile_can_set(setting->key)) {
        return FAIL(problem,
                    "\"%.40s\" is not a key of [output], which takes out, profile, region and "
                    "the keys that `beamcade profiles NAME` shows",
                    setting->key);
    }
    const bool may_repeat = key && key->type == KEY_ZONE;
    for (const setting_t *earlier = output->settings; !may_repeat && earlier < setting; earlier++) {
        if (strcmp(earlier->key, setting->key) == 0) {
            return FAIL(problem, "%s was set on line %d already; keep one of the two", setting->key,
                        earlier->line);
        }
    }
    return station_set(station, setting->key, setting->value, problem);
}

bool stage_set_rig(station_t *station, show_t *show, const show_output_t *output,
                   const char *profile, problem_t *problem)
{
    if (!stage_load_profile(station, show, profile, problem)) {
        return false;
    }
    for (size_t i = 0; i < output->setting_count; i++) {
        const setting_t *setting = &output->settings[i];
        if (!is_out(setting) && !override(station, output, setting, problem)) {
            return FAIL(problem, "%s:%d: %s", show->path, setting->line, problem->text);
        }
    }
    return true;
}

void stage_frame(stage_t *stage, size_t index, box_t region)
{
    const float side = box_longer_side(region);
    stage->framings[index] = box_fit(region, 1);
    stage->stations[index].framing = &stage->framings[index];
    stage->stations[index].reach = point_scale(point_sub(region.high, region.low), 1 / side);
}

static void add_station(stage_t *stage, show_t *show, const show_output_t *output,
                        const char *profile, mistakes_t *mistakes)
{
    station_t *station = &stage->stations[stage->count];
    const setting_t *const end = output->settings + output->setting_count;
    const size_t earlier_mistakes = mistakes->count;
    problem_t problem;
    for (const setting_t *setting = output->settings; setting < end; setting++) {
        if (is_out(setting) && !add_out(stage, show, setting->value, &problem)) {
            mistakes_add(mistakes, setting->line, &problem);
        }
    }
    if (station->output_count == 0 && mistakes->count == earlier_mistakes &&
        !output->has_unread_line) {
        problem_set(&problem, "this output goes nowhere; add a line such as out = audio");
        mistakes_add(mistakes, output->line, &problem);
    }
    if (!load_profile(station, show, output->profile.value, profile, &problem)) {
        mistakes_add(mistakes, output->profile.value ? output->profile.line : output->line,
                     &problem);
    }
    for (const setting_t *setting = output->settings; setting < end; setting++) {
        if (!is_out(setting) && !override(station, output, setting, &problem)) {
            mistakes_add(mistakes, setting->line, &problem);
        }
    }
    if (mistakes->count == earlier_mistakes &&
        !station_finish(station, &(options_t){ 0 }, &problem)) {
        mistakes_add(mistakes, output->line, &problem);
    }
    const bool needs_label = show->output_count > 1 && station->output_count > 0;
    station->label = *output->name ? output->name : needs_label ? station->outputs[0].spec : NULL;
    stage_frame(stage, stage->count++, output->region);
}

void stage_build(stage_t *stage, show_t *show, const char *profile, mistakes_t *mistakes)
{
    *stage =
        (stage_t){ .canvas = show->output_count ? box_empty() : (box_t){ { -1, -1 }, { 1, 1 } } };
    for (const show_output_t *o = show->outputs; o < show->outputs + show->output_count; o++) {
        add_station(stage, show, o, profile, mistakes);
        box_include(&stage->canvas, o->region.low);
        box_include(&stage->canvas, o->region.high);
    }
}

void stage_report(const stage_t *stage, const reporter_t *reporter)
{
    for (const station_t *s = stage->stations; s < stage->stations + stage->count; s++) {
        if (s->origin.default_for) {
            report(reporter, "%s%susing your calibrated default in place of the shipped profile %s",
                   s->label ? s->label : "", s->label ? ": " : "", s->origin.default_for);
        }
    }
    if (stage->sets_default_aside) {
        report(reporter, "--profile takes the place of your calibrated default for a laser, so "
                         "the default's power cap and keep-out zones are not read");
    }
    if (stage->note.text[0]) {
        report(reporter, "%s", stage->note.text);
    }
}

const rig_t *stage_finest_rig(const stage_t *stage)
{
    const rig_t *finest = &stage->stations[0].rig;
    for (size_t i = 1; i < stage->count; i++) {
        const rig_t *rig = &stage->stations[i].rig;
        finest = rig_max_frame_samples(rig) > rig_max_frame_samples(finest) ? rig : finest;
    }
    return finest;
}
