#include "engine/show/show_outputs.h"

#include <ctype.h>
#include <string.h>

#include "base/paths.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"
#include "engine/profile/values.h"

static bool is_out(const show_setting_t *setting)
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
    sink_spec_t sink;
    if (!sink_spec_parse(&sink, spec, problem)) {
        return NULL;
    }
    if (!sink_is(&sink, SINK_FILE) || strcmp(sink.name, "-") == 0) {
        return show_keep(show, spec, problem);
    }
    if (!path_beside(show->path, sink.name, path, problem)) {
        return NULL;
    }
    snprintf(located, sizeof located, "%.*s%s", (int)(sink.name - spec), spec, path);
    return show_keep(show, located, problem);
}

static bool add_out(show_outputs_t *outputs, show_t *show, const char *value, problem_t *problem)
{
    const char *spec = locate(show, value, problem);
    if (!spec) {
        return false;
    }
    for (const output_t *o = outputs->items; o < outputs->items + outputs->count; o++) {
        const sink_spec_t *taken = output_sink_named(o, spec);
        if (taken && !sink_is(taken, SINK_PICTURE)) {
            return FAIL(problem, "%s belongs to another [output] already", value);
        }
    }
    return output_add_sink(&outputs->items[outputs->count], spec, problem);
}

bool show_outputs_load_profile(output_t *output, show_t *show, const char *name, problem_t *problem)
{
    const rig_kind_t kind = output_default_kind(output);
    if (!profile_load_or_default(&output->rig, &output->origin, name, kind, problem)) {
        return false;
    }
    return show_add_profile_files(show, &output->origin, problem);
}

static bool load_profile(output_t *output, show_t *show, const char *own, const char *fallback,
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
    return show_outputs_load_profile(output, show, name, problem);
}

// Within one section an axis's key wins over the joint key, whichever comes first.
static void restore_axes(output_t *output, const output_section_t *section,
                         const profile_key_t *joint, const rig_t *before)
{
    for (size_t i = 0; i < section->setting_count; i++) {
        const profile_key_t *key = profile_key_find(section->settings[i].key);
        if (key && profile_key_joint(key) == joint) {
            profile_set_number(&output->rig, key, profile_number(before, key));
        }
    }
}

static bool override(output_t *output, const output_section_t *section,
                     const show_setting_t *setting, problem_t *problem)
{
    const profile_key_t *key = profile_key_find(setting->key);
    if (!profile_can_set(setting->key)) {
        return FAIL(problem,
                    "\"%.40s\" is not a key of [output], which takes out, profile, region and "
                    "the keys that `beamcade profiles NAME` shows",
                    setting->key);
    }
    const bool may_repeat = key && key->type == KEY_ZONE;
    for (const show_setting_t *earlier = section->settings; !may_repeat && earlier < setting;
         earlier++) {
        if (strcmp(earlier->key, setting->key) == 0) {
            return FAIL(problem, "%s was set on line %d already; keep one of the two", setting->key,
                        earlier->line);
        }
    }
    const rig_t before = output->rig;
    if (!output_set(output, setting->key, setting->value, problem)) {
        return false;
    }
    if (key && key->role == KEY_JOINT) {
        restore_axes(output, section, key, &before);
    }
    return true;
}

bool show_outputs_set_rig(output_t *output, show_t *show, const output_section_t *section,
                          const char *profile, problem_t *problem)
{
    if (!show_outputs_load_profile(output, show, profile, problem)) {
        return false;
    }
    for (size_t i = 0; i < section->setting_count; i++) {
        const show_setting_t *setting = &section->settings[i];
        if (!is_out(setting) && !override(output, section, setting, problem)) {
            return FAIL(problem, "%s:%d: %s", show->path, setting->line, problem->text);
        }
    }
    return true;
}

void show_outputs_frame(show_outputs_t *outputs, size_t index, box_t region)
{
    const float side = box_longer_side(region);
    outputs->items[index].region = region;
    outputs->from_canvas[index] = box_fit(region, 1);
    outputs->items[index].from_canvas = &outputs->from_canvas[index];
    outputs->items[index].reach = point_scale(point_sub(region.high, region.low), 1 / side);
}

static void add_output(show_outputs_t *outputs, show_t *show, const output_section_t *section,
                       const char *profile, line_errors_t *errors)
{
    output_t *output = &outputs->items[outputs->count];
    const show_setting_t *const end = section->settings + section->setting_count;
    const size_t earlier_errors = errors->count;
    problem_t problem;
    for (const show_setting_t *setting = section->settings; setting < end; setting++) {
        if (is_out(setting) && !add_out(outputs, show, setting->value, &problem)) {
            line_errors_add(errors, setting->line, &problem);
        }
    }
    if (output->sink_count == 0 && errors->count == earlier_errors && !section->has_unread_line) {
        problem_set(&problem, "this output goes nowhere; add a line such as out = audio");
        line_errors_add(errors, section->line, &problem);
    }
    if (!load_profile(output, show, section->profile.value, profile, &problem)) {
        line_errors_add(errors, section->profile.value ? section->profile.line : section->line,
                        &problem);
    }
    for (const show_setting_t *setting = section->settings; setting < end; setting++) {
        if (!is_out(setting) && !override(output, section, setting, &problem)) {
            line_errors_add(errors, setting->line, &problem);
        }
    }
    if (errors->count == earlier_errors &&
        !output_finish(output, &(output_request_t){ 0 }, &problem)) {
        line_errors_add(errors, section->line, &problem);
    }
    if (*section->name) {
        output->label = section->name;
    } else if (show->output_count > 1 && output->sink_count > 0) {
        output->label = output->sinks[0].text;
    }
    show_outputs_frame(outputs, outputs->count, section->region);
    outputs->count++;
}

void show_outputs_build(show_outputs_t *outputs, show_t *show, const char *profile,
                        line_errors_t *errors)
{
    *outputs = (show_outputs_t){ 0 };
    for (const output_section_t *o = show->outputs; o < show->outputs + show->output_count; o++) {
        add_output(outputs, show, o, profile, errors);
    }
}

void show_outputs_report(const show_outputs_t *outputs, const reporter_t *reporter)
{
    for (const output_t *s = outputs->items; s < outputs->items + outputs->count; s++) {
        if (s->origin.default_for) {
            report(reporter, "%s%susing your calibrated default in place of the shipped profile %s",
                   s->label ? s->label : "", s->label ? ": " : "", s->origin.default_for);
        }
    }
    if (outputs->sets_default_aside) {
        report(reporter, "--profile takes the place of your calibrated default for a laser, so "
                         "the default's power cap and keep-out zones are not read");
    }
    if (outputs->note.text[0]) {
        report(reporter, "%s", outputs->note.text);
    }
}

const rig_t *show_outputs_finest_rig(const show_outputs_t *outputs)
{
    const rig_t *finest = &outputs->items[0].rig;
    for (size_t i = 1; i < outputs->count; i++) {
        const rig_t *rig = &outputs->items[i].rig;
        finest = rig_max_frame_samples(rig) > rig_max_frame_samples(finest) ? rig : finest;
    }
    return finest;
}
