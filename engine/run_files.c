#include "engine/run_files.h"

#include <string.h>
#include <unistd.h>

bool run_files_open_stats(run_files_t *files, const char *path, problem_t *problem)
{
    return !path || staged_file_open_for_run(&files->stats, path, files->live, problem);
}

bool run_files_open(run_files_t *files, const sink_spec_t *spec, const sink_desc_t *desc,
                    sink_t *sink, problem_t *problem)
{
    if (files->count == MAX_RUN_FILES) {
        return FAIL(problem, "there are more than %d output files", MAX_RUN_FILES);
    }
    if (strcmp(spec->name, "-") == 0 && isatty(STDOUT_FILENO)) {
        return FAIL(problem, "video would go to the terminal; pipe it into `ffmpeg -i - out.mp4`");
    }
    file_output_t *file = &files->outputs[files->count];
    if (!file_output_open(file, spec->open, *desc, files->live, problem)) {
        return false;
    }
    files->count++;
    *sink = file_output_sink(file);
    return true;
}

static void note_failure(const run_files_t *files, const problem_t *failure, bool *well,
                         problem_t *problem)
{
    if (*well) {
        *problem = *failure;
    } else {
        report(&files->reporter, "%s", failure->text);
    }
    *well = false;
}

static bool close_live(run_files_t *files, bool keep, problem_t *problem)
{
    bool well = true;
    problem_t failure;
    files->stats.urgency = PIPE_ENDING;
    if (keep && !staged_file_commit(&files->stats, &failure)) {
        note_failure(files, &failure, &well, problem);
    }
    for (size_t i = 0; i < files->count; i++) {
        if (!file_output_await(&files->outputs[i], &failure)) {
            note_failure(files, &failure, &well, problem);
        }
    }
    return well;
}

static bool commit_together(run_files_t *files, problem_t *problem)
{
    for (size_t i = 0; i < files->count; i++) {
        if (!staged_file_finish(&files->outputs[i].file, problem)) {
            return false;
        }
    }
    if (!staged_file_commit(&files->stats, problem)) {
        return false;
    }
    for (size_t i = 0; i < files->count; i++) {
        if (!staged_file_commit(&files->outputs[i].file, problem)) {
            return false;
        }
    }
    return true;
}

bool run_files_close(run_files_t *files, bool keep, const stats_t *stats, bool rendered,
                     problem_t *problem)
{
    bool well = true;
    if (keep && files->stats.stream) {
        stats_print_json(files->stats.stream, stats, rendered);
    }
    if (files->live) {
        well = close_live(files, keep, problem);
    } else if (keep) {
        well = commit_together(files, problem);
    }
    staged_file_discard(&files->stats);
    for (size_t i = 0; i < files->count; i++) {
        staged_file_discard(&files->outputs[i].file);
    }
    files->count = 0;
    return well;
}

void run_files_cut_short(run_files_t *files)
{
    const size_t count = files->live ? files->count : 0;
    for (size_t i = 0; i < count; i++) {
        file_output_cut_short(&files->outputs[i]);
    }
}

void run_files_abandon(run_files_t *files)
{
    problem_t untold;
    unlink(files->stats.temporary);
    for (size_t i = 0; i < files->count; i++) {
        if (files->live) {
            file_output_end(&files->outputs[i]);
        } else {
            unlink(files->outputs[i].file.temporary);
        }
    }
    for (size_t i = 0; files->live && i < files->count; i++) {
        file_output_await(&files->outputs[i], &untold);
    }
}
