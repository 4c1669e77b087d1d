#include "app/commands/commands.h"

#include <signal.h>

#include "base/ini_file.h"
#include "base/log.h"
#include "engine/profile/profile.h"
#include "engine/show/output_choice.h"
#include "engine/show/show_source.h"
#include "engine/show/show_values.h"

// Too large for a stack.
typedef struct {
    const options_t *options;
    log_t log;
    show_t show;
    line_errors_t errors;
    show_outputs_t outputs;
    rig_t stand_in; // lets the drawings be checked even if the outputs are wrong
    show_drawings_t drawings;
    show_source_t show_source;
    bool live;
} installation_t;

static int read_show(installation_t *self, problem_t *problem)
{
    const options_t *options = self->options;
    bytes_t text;
    if (!whole_file_read(options->operand, INI_FILE_MAX_BYTES >> 20, &text, problem)) {
        return EXIT_FAILURE;
    }
    show_parse(&self->show, options->operand, text, &self->errors);
    whole_file_free(&text);
    if (options->osc && !osc_address_parse(options->osc, &self->show.osc, problem)) {
        return WRONG_CALL(problem, "--osc: %s", problem->text);
    }
    if (options->start && !local_time_parse(options->start, &self->show_source.start, problem)) {
        return WRONG_CALL(problem, "--start: %s", problem->text);
    }
    if (self->errors.count == 0 && self->show.item_count == 0 && !self->show.osc.on) {
        problem_set(problem, "there is nothing to show; add an [item] with a file, text or game");
        line_errors_add(&self->errors, 0, problem);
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

static int build_outputs(installation_t *self, problem_t *problem)
{
    const options_t *options = self->options;
    show_outputs_t *outputs = &self->outputs;
    if (!profile_load(&self->stand_in, options->profile ? options->profile : "scope", problem)) {
        return options->profile && profile_is_path(options->profile) ? EXIT_FAILURE
                                                                     : EXIT_WRONG_CALL;
    }
    show_outputs_build(outputs, &self->show, profile_for_outputs(self), &self->errors);
    if (self->errors.count > 0) {
        return EXIT_SUCCESS;
    }
    const int status = show_outputs_choose(outputs, &self->show, options, problem);
    for (size_t i = 0; i < outputs->count; i++) {
        self->live |= output_is_live(&outputs->outputs[i]);
    }
    return status;
}

static int load_drawings(installation_t *self, problem_t *problem)
{
    show_drawings_t *drawings = &self->drawings;
    drawings->show = &self->show;
    drawings->rig = self->errors.count ? &self->stand_in : show_outputs_finest_rig(&self->outputs);
    drawings->live = self->live;
    drawings->news = self->log.news;
    drawings->routine = self->log.routine;
    // Other errors leave the drawings worth checking, but a limit is there to spare that work.
    if (!self->show.is_too_large) {
        show_drawings_load(drawings, &self->errors);
    }
    if (self->errors.count == 0) {
        return EXIT_SUCCESS;
    }
    const reporter_t console = console_reporter();
    line_errors_report(&self->errors, self->show.path, &console);
    problem->text[0] = '\0';
    return EXIT_FAILURE;
}

static int prepare(installation_t *self, problem_t *problem)
{
    int status = read_show(self, problem);
    status = status == EXIT_SUCCESS ? build_outputs(self, problem) : status;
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
    show_source_t *show_source = &self->show_source;
    const int64_t length_us = playlist_length_us(show);
    report(&self->log.news, "starting %s", show->path);
    show_outputs_report(&self->outputs, &self->log.news);
    show_source->drawings = &self->drawings;
    show_source->outputs = self->outputs.outputs;
    show_source->output_count = self->outputs.count;
    show_source->calendar = choose_calendar(self);
    if (show->osc.on && !self->live) {
        report(&self->log.news, "OSC is off in a run into files; it needs a window or a device");
    }
    const run_desc_t desc = { .options = self->options,
                              .outputs = self->outputs.outputs,
                              .output_count = self->outputs.count,
                              .open_source = show_source_open,
                              .argument = show_source,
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
    const bool logging = log_open(&self->log, console_log_reporter(), problem);
    int status = logging ? prepare(self, problem) : EXIT_FAILURE;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    const bool ready = status == EXIT_SUCCESS;
    status = ready ? perform(self, problem) : status;
    if (logging) {
        log_close(&self->log);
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
    show_drawings_free(&self->drawings);
    show_free(&self->show);
    free(self);
    return status;
}
