#include "engine/show/show_setup.h"

#include "base/ini_file.h"
#include "base/wall_clock.h"
#include "engine/profile/profile.h"
#include "engine/show/file/show_values.h"

static const double LONGEST_FILM_US = 366.0 * 24 * 3600 * US_PER_S;

static result_t read_file(show_setup_t *self, problem_t *problem)
{
    const show_request_t *request = &self->request;
    bytes_t text;
    if (!whole_file_read(request->path, INI_FILE_MAX_BYTES >> 20, &text, problem)) {
        return RESULT_FAILED;
    }
    show_parse(&self->show, request->path, text, &self->errors);
    whole_file_free(&text);
    if (request->osc && !osc_address_parse(request->osc, &self->show.osc, problem)) {
        return REFUSE(problem, "--osc: %s", problem->text);
    }
    if (request->start && !local_time_parse(request->start, &self->source.start, problem)) {
        return REFUSE(problem, "--start: %s", problem->text);
    }
    if (self->errors.count == 0 && self->show.item_count == 0 && !self->show.osc.on) {
        problem_set(problem, "there is nothing to show; add an [item] with a file, text or game");
        line_errors_add(&self->errors, 0, problem);
    }
    return RESULT_OK;
}

// With --out, --profile describes that sink, and may not suit the show's own. Only a laser's that
// is given for one output takes their place, since the output's keys may need it.
static const char *profile_for_outputs(const show_setup_t *self)
{
    const output_request_t *request = &self->request.outputs;
    const bool for_one = self->request.output_name || self->show.output_count == 1;
    const bool is_laser = rig_traits(&self->requested_rig)->hazardous;
    const bool applies = request->sinks.count == 0 || (for_one && is_laser);
    return applies ? request->profile : NULL;
}

static result_t build_outputs(show_setup_t *self, problem_t *problem)
{
    const show_request_t *request = &self->request;
    const char *profile = request->outputs.profile ? request->outputs.profile : "scope";
    if (!profile_load(&self->requested_rig, profile, problem)) {
        return profile_is_path(profile) ? RESULT_FAILED : RESULT_REFUSED;
    }
    show_outputs_build(&self->outputs, &self->show, profile_for_outputs(self), &self->errors);
    if (self->errors.count > 0) {
        return RESULT_OK;
    }
    const result_t chosen = show_outputs_choose(&self->outputs, &self->show, request->output_name,
                                                &request->outputs, problem);
    for (size_t i = 0; i < self->outputs.count; i++) {
        self->live |= output_is_live(&self->outputs.items[i]);
    }
    return chosen;
}

static void load_drawings(show_setup_t *self)
{
    show_drawings_t *drawings = &self->drawings;
    drawings->show = &self->show;
    drawings->rig = &self->requested_rig;
    if (self->errors.count == 0) {
        drawings->rig = show_outputs_finest_rig(&self->outputs);
    }
    drawings->live = self->live;
    drawings->news = self->log->news;
    drawings->routine = self->log->routine;
    // Other errors leave the drawings worth checking, but a limit is there to spare that work.
    if (!self->show.is_too_large) {
        show_drawings_load(drawings, &self->errors);
    }
}

static void suit_films(show_setup_t *self)
{
    for (size_t i = 0; i < self->show.item_count; i++) {
        item_t *item = &self->show.items[i];
        const film_facts_t film = show_drawings_film(&self->drawings, i);
        const double length_us = fmin(film_length_s(&film, item->fps) * US_PER_S, LONGEST_FILM_US);
        if (item->timing.is_duration_open && length_us >= 1) {
            item_timing_set_duration(&item->timing, llround(length_us));
        }
        self->has_film |= film.fps > 0;
    }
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
    load_drawings(setup);
    if (setup->errors.count > 0) {
        problem->text[0] = '\0';
        return RESULT_FAILED;
    }
    suit_films(setup);
    return RESULT_OK;
}

static calendar_t choose_calendar(const show_setup_t *self)
{
    if (!self->show.has_hours) {
        return CALENDAR_NONE;
    }
    if (self->request.start) {
        report(&self->log->news, "rehearsing the opening hours from %s", self->request.start);
        return CALENDAR_REHEARSED;
    }
    if (self->live) {
        return CALENDAR_SYSTEM;
    }
    report(&self->log->news, "a run into files ignores the opening hours, so that it is "
                             "repeatable; --start DATE_TIME rehearses them");
    return CALENDAR_NONE;
}

void show_setup_describe(show_setup_t *setup, engine_desc_t *desc)
{
    const show_t *show = &setup->show;
    const reporter_t *news = &setup->log->news;
    report(news, "starting %s", show->path);
    show_outputs_report(&setup->outputs, news);
    setup->source.drawings = &setup->drawings;
    setup->source.outputs = setup->outputs.items;
    setup->source.output_count = setup->outputs.count;
    setup->source.calendar = choose_calendar(setup);
    if (show->osc.on && !setup->live) {
        report(news, "OSC is off in a run into files; it needs a window or a device");
    }
    const int64_t length_us = playlist_length_us(show);
    desc->source = (source_desc_t){ .open = show_source_open,
                                    .argument = &setup->source,
                                    .ends = length_us > 0 && length_us < FOREVER_US,
                                    .sounds = show_is_playable(show) || setup->has_film,
                                    .artwork = true,
                                    .reads = show->inputs,
                                    .read_count = show->input_count };
    desc->outputs = setup->outputs.items;
    desc->output_count = setup->outputs.count;
    desc->unattended = true;
    desc->reporter = *news;
}

void show_setup_free(show_setup_t *setup)
{
    show_drawings_free(&setup->drawings);
    show_free(&setup->show);
}
