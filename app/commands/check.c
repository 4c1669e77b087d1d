#include "app/commands/commands.h"

#include <stdlib.h>

#include "app/commands/check_print.h"
#include "base/clock.h"
#include "engine/check/drawing_check.h"
#include "engine/check/show_check.h"

static result_t judge_drawing(const options_t *options, problem_t *problem)
{
    artwork_t artwork;
    const result_t prepared = artwork_from_options(&artwork, options, problem);
    if (prepared != RESULT_OK) {
        return prepared;
    }
    const output_t *output = &artwork.output;
    engine_desc_t desc = options->engine;
    origin_warn_of_unused_keys(&output->origin, &output->rig, &desc.reporter);
    output_report_default(output, &desc.reporter);
    artwork_describe(&artwork, &desc);
    assessment_t found;
    progress_t progress = progress_on_console(desc.reporter);
    const bool checked = check_drawing(desc, &progress, &found, problem);
    progress_end(&progress, clock_now_s(), checked);
    if (!checked) {
        return RESULT_FAILED;
    }
    if (options->json) {
        print_drawing_json(&found, &output->rig);
    } else {
        print_drawing_table(&found, &output->rig);
    }
    problem->text[0] = '\0';
    return assessment_is_fine(&found) ? RESULT_OK : RESULT_FAILED;
}

static result_t judge_loaded_show(show_setup_t *setup, const options_t *options, problem_t *problem)
{
    const reporter_t *console = &options->engine.reporter;
    show_outputs_report(&setup->outputs, console);
    for (size_t i = 0; i < setup->outputs.count; i++) {
        const output_t *output = &setup->outputs.items[i];
        origin_warn_of_unused_keys(&output->origin, &output->rig, console);
    }
    show_report_t report;
    progress_t progress = progress_on_console(*console);
    const bool checked = check_show(setup, &progress, &report, problem);
    progress_end(&progress, clock_now_s(), checked);
    if (checked) {
        if (options->json) {
            print_show_json(&report);
        } else {
            print_show_table(&report);
        }
        problem->text[0] = '\0';
    }
    const bool is_fine = checked && show_report_is_fine(&report);
    show_report_free(&report);
    return is_fine ? RESULT_OK : RESULT_FAILED;
}

static result_t judge_show(const options_t *options, problem_t *problem)
{
    show_setup_t *setup = calloc(1, sizeof *setup);
    if (!setup) {
        problem_set(problem, "out of memory");
        return RESULT_FAILED;
    }
    const reporter_t *console = &options->engine.reporter;
    const log_t log = { .news = *console, .routine = *console };
    const show_request_t request = { .path = options->operand,
                                     .output_name = options->output_name,
                                     .outputs = options->output,
                                     .for_check = true };
    result_t result = show_setup_load(setup, &request, &log, problem);
    if (result == RESULT_OK) {
        result = judge_loaded_show(setup, options, problem);
    } else if (!problem->text[0]) {
        line_errors_report(&setup->loaded.errors, request.path, console);
    }
    show_setup_free(setup);
    free(setup);
    return result;
}

result_t command_check(const options_t *options, problem_t *problem)
{
    if (options_name_a_show(options)) {
        return judge_show(options, problem);
    }
    return judge_drawing(options, problem);
}
