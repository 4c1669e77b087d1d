#include "app/commands/commands.h"

#include <signal.h>

#include "app/cli/console.h"
#include "app/ini_file.h"
#include "app/profile/profile.h"
#include "app/show/log.h"
#include "app/show/performance.h"
#include "app/show/show_values.h"
#include "app/show/stage_options.h"

// Too large for a stack.
typedef struct {
    const options_t *options;
    show_log_t log;
    show_t show;
    mistakes_t mistakes;
    stage_t stage;
    rig_t stand_in; // lets the drawings be checked even if the outputs are wrong
    gallery_t gallery;
    performance_t performance;
    bool live;
} installation_t;

static int read_show(installation_t *self, problem_t *problem)
{
    const options_t *options = self->options;
    bytes_t text;
    if (!whole_file_read(options->operand, INI_FILE_MAX_BYTES >> 20, &text, problem)) {
        return EXIT_FAILURE;
    }
    show_parse(&self->show, options->operand, text, &self->mistakes);
    whole_file_free(&text);
    if (options->osc && !osc_address_parse(options->osc, &self->show.osc, problem)) {
        return WRONG_CALL(problem, "--osc: %s", problem->text);
    }
    if (options->start && !local_time_parse(options->start, &self->performance.start, problem)) {
        return WRONG_CALL(problem, "--start: %s", problem->text);
    }
    if (self->mistakes.count == 0 && self->show.item_count == 0 && !self->show.osc.sin_family) {
        problem_set(problem, "there is nothing to show; add an [item] with a file, text or game");
        mistakes_add(&self->mistakes, 0, problem);
    }
    return EXIT_SUCCESS;
}

// With --out, --profile describes that sink, and may not suit the show's own. Only a laser's that
// is given for one output takes their place, since the output's keys may need it.
static const char *profile_for_outputs(const installation_t *self)
{
    const options_t *options = self->options;
    const bool for_one = options->output || self->show.output_count == 1;
    const bool applies = options->outs.count == 0 || (for_one && self->stand_in.kind == RIG_LASER);
    return applies ? options->profile : NULL;
}

static int set_stage(installation_t *self, problem_t *problem)
{
    const options_t *options = self->options;
    stage_t *stage = &self->stage;
    if (!profile_load(&self->stand_in, options->profile ? options->profile : "scope", problem)) {
        return options->profile && profile_is_path(options->profile) ? EXIT_FAILURE
                                                                     : EXIT_WRONG_CALL;
    }
    stage_build(stage, &self->show, profile_for_outputs(self), &self->mistakes);
    if (self->mistakes.count > 0) {
        return EXIT_SUCCESS;
    }
    const int status = stage_apply_options(stage, &self->show, options, problem);
    for (size_t i = 0; i < stage->count; i++) {
        self->live |= station_is_live(&stage->stations[i]);
    }
    return status;
}

static int load_drawings(installation_t *self, problem_t *problem)
{
    gallery_t *gallery = &self->gallery;
    gallery->show = &self->show;
    gallery->rig = self->mistakes.count ? &self->stand_in : stage_finest_rig(&self->stage);
    gallery->live = self->live;
    gallery->news = self->log.news;
    gallery->routine = self->log.routine;
    // Other mistakes leave the drawings worth checking, but a limit is there to spare that work.
    if (!self->show.is_too_large) {
        gallery_load(gallery, &self->mistakes);
    }
    if (self->mistakes.count == 0) {
        return EXIT_SUCCESS;
    }
    const reporter_t console = console_reporter();
    mistakes_report(&self->mistakes, self->show.path, &console);
    problem->text[0] = '\0';
    return EXIT_FAILURE;
}

static int prepare(installation_t *self, problem_t *problem)
{
    int status = read_show(self, problem);
    status = status == EXIT_SUCCESS ? set_stage(self, problem) : status;
    return status == EXIT_SUCCESS ? load_drawings(self, problem) : status;
}

static calendar_t choose_calendar(const installation_t *self)
{
    if (!self->show.has_hours) {
        return CALENDAR_NONE;
    }
    if (self->options->start) {
        report(&self->log.news, "rehearsing the opening hours from %s", self->options->start);
        return CALENDAR_REHEARSED;
    }
    if (!self->live) {
        report(&self->log.news, "a run into files ignores the opening hours, so that it is "
                                "repeatable; --start DATE_TIME rehearses them");
    }
    return self->live ? CALENDAR_SYSTEM : CALENDAR_NONE;
}

static int perform(installation_t *self, problem_t *problem)
{
    const show_t *show = &self->show;
    performance_t *performance = &self->performance;
    const int64_t length_us = playlist_length_us(show);
    report(&self->log.news, "starting %s", show->path);
    stage_report(&self->stage, &self->log.news);
    performance->gallery = &self->gallery;
    performance->stations = self->stage.stations;
    performance->station_count = self->stage.count;
    performance->calendar = choose_calendar(self);
    if (show->osc.sin_family && !self->live) {
        report(&self->log.news, "OSC is off in a run into files; it needs a window or a device");
    }
    const run_desc_t desc = { .options = self->options,
                              .stations = self->stage.stations,
                              .station_count = self->stage.count,
                              .open_source = performance_open,
                              .argument = performance,
                              .inputs = show->inputs,
                              .input_count = show->input_count,
                              .ends = length_us > 0 && length_us < FOREVER_US,
                              .sounds = show_has_game(show),
                              .artwork = true,
                              .unattended = true,
                              .reporter = self->log.news };
    return run(&desc, problem);
}

// Threads that start here, ours or a library's, must leave signals to `run`, which ends dark.
static int install(installation_t *self, problem_t *problem)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const bool logging = show_log_open(&self->log, console_log_reporter(), problem);
    int status = logging ? prepare(self, problem) : EXIT_FAILURE;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    const bool ready = status == EXIT_SUCCESS;
    status = ready ? perform(self, problem) : status;
    if (logging) {
        show_log_close(&self->log);
    }
    if (ready) {
        report(&self->log.out, "stopped%s%s", status == EXIT_SUCCESS ? "" : ": ",
               status == EXIT_SUCCESS ? "" : problem->text);
        problem->text[0] = '\0';
    }
    return status;
}

int command_run(const options_t *options, problem_t *problem)
{
    if (!options->operand) {
        return WRONG_CALL(problem, "run needs a show file, such as examples/gallery.ini");
    }
    installation_t *self = calloc(1, sizeof *self);
    if (!self) {
        problem_set(problem, "out of memory");
        return EXIT_FAILURE;
    }
    self->options = options;
    // Reads the time zone's file now, so that the beam thread does not have to.
    tzset();
    const int status = install(self, problem);
    gallery_free(&self->gallery);
    show_free(&self->show);
    free(self);
    return status;
}
