#include "engine/show/show_setup.h"

#include <stdlib.h>

#include "base/wall_clock.h"
#include "engine/profile/profile.h"
#include "engine/show/file/show_values.h"

static result_t read_file(show_setup_t *self, problem_t *problem)
{
    const show_request_t *request = &self->request;
    if (!loaded_show_read(&self->loaded, request->path, problem)) {
        return RESULT_FAILED;
    }
    if (request->osc && !osc_address_parse(request->osc, &self->loaded.show.osc, problem)) {
        return REFUSE(problem, "--osc: %s", problem->text);
    }
    if (request->start && !local_time_parse(request->start, &self->source.start, problem)) {
        return REFUSE(problem, "--start: %s", problem->text);
    }
    loaded_show_check_not_empty(&self->loaded, self->loaded.show.osc.on);
    return RESULT_OK;
}

// With --out, --profile describes that sink, and may not suit the show's own. Only a laser's that
// is given for one output takes their place, since the output's keys may need it.
static const char *profile_for_outputs(const show_setup_t *self)
{
    const output_request_t *request = &self->request.outputs;
    const bool for_one = self->request.output_name || self->loaded.show.output_count == 1;
    const bool is_laser = rig_traits(&self->requested_rig)->hazardous;
    const bool applies = request->sinks.count == 0 || (for_one && is_laser);
    return applies ? request->profile : NULL;
}

static result_t add_output_for_check(show_setup_t *self, problem_t *problem)
{
    show_outputs_t *outputs = &self->outputs;
    const result_t made =
        output_make(&outputs->items[0], &self->request.outputs, (output_defaults_t){ 0 }, problem);
    outputs->count = 1;
    show_outputs_frame(outputs, 0, show_canvas(&self->loaded.show));
    self->live = true;
    return made;
}

static result_t build_outputs(show_setup_t *self, problem_t *problem)
{
    const show_request_t *request = &self->request;
    const char *profile = request->outputs.profile ? request->outputs.profile : "scope";
    if (!profile_load(&self->requested_rig, profile, problem)) {
        return profile_is_path(profile) ? RESULT_FAILED : RESULT_REFUSED;
    }
    show_outputs_build(&self->outputs, &self->loaded.show, profile_for_outputs(self),
                       &self->loaded.errors);
    if (self->loaded.errors.count > 0) {
        return RESULT_OK;
    }
    if (request->for_check && self->loaded.show.output_count == 0 && !request->output_name) {
        return add_output_for_check(self, problem);
    }
    const result_t chosen = show_outputs_choose(&self->outputs, &self->loaded.show,
                                                request->output_name, &request->outputs, problem);
    for (size_t i = 0; i < self->outputs.count; i++) {
        self->live |= output_is_live(&self->outputs.items[i]);
    }
    return chosen;
}

static void load_files(show_setup_t *self)
{
    drawings_desc_t desc = { .rig = &self->requested_rig,
                             .live = self->live,
                             .news = self->log->news,
                             .routine = self->log->routine };
    if (self->loaded.errors.count == 0) {
        desc.rig = show_outputs_finest_rig(&self->outputs);
    }
    loaded_show_load(&self->loaded, &desc);
}

// NUMBER+TIME, which reaches the items that follow an endless one.
static bool find_time_in_item(show_source_t *source, const show_t *show, const char *seek)
{
    char *plus;
    const unsigned long number = strtoul(seek, &plus, 10);
    problem_t untold;
    if (*plus != '+' || number < 1 || number > show->item_count ||
        !duration_parse(plus + 1, 0, show->items[number - 1].timing.duration_us - 1,
                        &source->seek_us, &untold)) {
        return false;
    }
    source->first_item = number - 1;
    return true;
}

// A time wins over a name, so that the times that `check` gives always work.
static bool find_start(show_source_t *source, const show_t *show, const char *seek,
                       problem_t *problem)
{
    if (find_time_in_item(source, show, seek)) {
        return true;
    }
    const bool is_time = duration_parse(seek, 0, LONGEST_US, &source->seek_us, problem);
    const item_t *item = is_time ? NULL : show_find_item(show, seek);
    if (item) {
        source->first_item = (size_t)(item - show->items);
        return true;
    }
    if (!is_time) {
        return FAIL(problem, "%s, and no item has that name", problem->text);
    }
    if (source->seek_us > 0 && source->seek_us >= show->length_us) {
        return FAIL(problem, "the show lasts only %.10g s", seconds_of(show->length_us));
    }
    return true;
}

result_t show_setup_load(show_setup_t *setup, const show_request_t *request, const log_t *log,
                         problem_t *problem)
{
    setup->request = *request;
    setup->log = log;
    wall_clock_load_zone();
    result_t result = read_file(setup, problem);
    if (result == RESULT_OK) {
        result = build_outputs(setup, problem);
    }
    if (result != RESULT_OK) {
        return result;
    }
    load_files(setup);
    if (setup->loaded.errors.count > 0) {
        problem->text[0] = '\0';
        return RESULT_FAILED;
    }
    loaded_show_warn(&setup->loaded, &log->news);
    if (request->seek && !find_start(&setup->source, &setup->loaded.show, request->seek, problem)) {
        return REFUSE(problem, "--seek: %s", problem->text);
    }
    return RESULT_OK;
}

// A reload may bring hours to a show that has none yet.
static calendar_t choose_calendar(const show_setup_t *self)
{
    const reporter_t silent = { 0 };
    const reporter_t *news = self->loaded.show.has_hours ? &self->log->news : &silent;
    if (self->request.start) {
        report(news, "rehearsing the opening hours from %s", self->request.start);
        return CALENDAR_REHEARSED;
    }
    if (self->live) {
        return CALENDAR_SYSTEM;
    }
    report(news, "a run into files ignores the opening hours, so that it is repeatable; "
                 "--start DATE_TIME rehearses them");
    return CALENDAR_NONE;
}

source_desc_t show_setup_source(show_setup_t *setup)
{
    const show_t *show = &setup->loaded.show;
    setup->source.loaded = &setup->loaded;
    setup->source.outputs = setup->outputs.items;
    setup->source.output_count = setup->outputs.count;
    return (source_desc_t){ .open = show_source_open,
                            .argument = &setup->source,
                            .ends = show->length_us > 0 && show->length_us < FOREVER_US,
                            .sounds = loaded_show_sounds(&setup->loaded),
                            .may_sound_later = true,
                            .artwork = true,
                            .reads = show->inputs,
                            .read_count = show->input_count };
}

void show_setup_describe(show_setup_t *setup, engine_desc_t *desc)
{
    const show_t *show = &setup->loaded.show;
    const reporter_t *news = &setup->log->news;
    report(news, "starting %s", show->path);
    show_outputs_report(&setup->outputs, news);
    setup->source.reload.profile = profile_for_outputs(setup);
    setup->source.reload.osc_is_given = setup->request.osc != NULL;
    setup->source.calendar = choose_calendar(setup);
    if (show->osc.on && !setup->live) {
        report(news, OSC_IS_OFF_TEXT);
    }
    desc->source = show_setup_source(setup);
    desc->outputs = setup->outputs.items;
    desc->output_count = setup->outputs.count;
    desc->unattended = true;
    desc->reporter = *news;
}

void show_setup_free(show_setup_t *setup)
{
    loaded_show_unload(&setup->loaded);
    show_free(&setup->loaded.show);
}
