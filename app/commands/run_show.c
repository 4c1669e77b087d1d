#include "app/commands/commands.h"

#include <stdlib.h>

#include "app/drive.h"
#include "engine/show/show_setup.h"

// Ends the log with the reason for the stop, which is then not said again.
static result_t drive_show(show_setup_t *setup, const options_t *options, log_t *log,
                           problem_t *problem)
{
    engine_desc_t desc = options->engine;
    show_setup_describe(setup, &desc);
    const result_t result = drive_engine(desc, &options->service, problem);
    log_close(log);
    if (result == RESULT_OK) {
        report(&log->out, "stopped");
    } else {
        report(&log->out, "stopped: %s", problem->text);
    }
    problem->text[0] = '\0';
    return result;
}

result_t command_run(const options_t *options, problem_t *problem)
{
    if (!options->operand) {
        return REFUSE(problem, "run needs a show file, such as examples/gallery.ini");
    }
    log_t log;
    if (!log_open(&log, console_log_reporter(), problem)) {
        return RESULT_FAILED;
    }
    show_setup_t *setup = calloc(1, sizeof *setup);
    if (!setup) {
        log_close(&log);
        problem_set(problem, "out of memory");
        return RESULT_FAILED;
    }
    const show_request_t request = { .path = options->operand,
                                     .output_name = options->output_name,
                                     .outputs = options->output,
                                     .osc = options->osc,
                                     .start = options->start,
                                     .seek = options->seek };
    result_t result = show_setup_load(setup, &request, &log, problem);
    if (result == RESULT_OK) {
        result = drive_show(setup, options, &log, problem);
    } else if (!problem->text[0]) {
        line_errors_report(&setup->loaded.errors, request.path, &options->engine.reporter);
    }
    log_close(&log);
    show_setup_free(setup);
    free(setup);
    return result;
}
