#include "engine/file_set.h"

#include <string.h>

#include "base/file_place.h"

bool file_set_open_stats(file_set_t *set, const char *path, problem_t *problem)
{
    if (!path) {
        return true;
    }
    return staged_file_open_for_run(&set->stats, path, set->live, problem);
}

bool file_set_open_sink(file_set_t *set, const sink_kind_t *kind, const sink_desc_t *desc,
                        sink_t *sink, problem_t *problem)
{
    if (set->count == MAX_FILE_SINKS) {
        return FAIL(problem, "there are more than %d output files", MAX_FILE_SINKS);
    }
    if (strcmp(desc->name, "-") == 0 && stream_is_terminal(stdout)) {
        return FAIL(problem,
                    "video would go to the terminal; pipe it into a player, or use --out FILE.mp4");
    }
    file_output_t *file = &set->files[set->count];
    if (!file_output_open(file, kind, *desc, set->live, problem)) {
        return false;
    }
    set->count++;
    *sink = file_output_sink(file);
    return true;
}

bool file_set_add_sound(file_set_t *set, const float *stereo, size_t count)
{
    bool added = true;
    for (size_t i = 0; i < set->count; i++) {
        added &= file_output_add_sound(&set->files[i], stereo, count);
    }
    return added;
}

void file_set_close_sinks(file_set_t *set, failures_t *failures)
{
    for (size_t i = 0; i < set->count; i++) {
        const sink_t sink = file_output_sink(&set->files[i]);
        problem_t problem;
        if (!sink.ops->close(sink.self, &problem)) {
            failures_add(failures, &problem);
        }
    }
}

static void commit_each(file_set_t *set, bool with_stats, failures_t *failures)
{
    problem_t problem;
    set->stats.urgency = PIPE_ENDING;
    if (with_stats && !staged_file_commit(&set->stats, &problem)) {
        failures_add(failures, &problem);
    }
    for (size_t i = 0; i < set->count; i++) {
        if (!file_output_await(&set->files[i], &problem)) {
            failures_add(failures, &problem);
        }
    }
}

static bool commit_together(file_set_t *set, problem_t *problem)
{
    for (size_t i = 0; i < set->count; i++) {
        if (!staged_file_finish(&set->files[i].file, problem)) {
            return false;
        }
    }
    if (!staged_file_commit(&set->stats, problem)) {
        return false;
    }
    for (size_t i = 0; i < set->count; i++) {
        if (!staged_file_commit(&set->files[i].file, problem)) {
            return false;
        }
    }
    return true;
}

void file_set_close(file_set_t *set, const stats_t *stats, failures_t *failures)
{
    problem_t problem;
    if (stats && set->stats.stream) {
        stats_print_json(set->stats.stream, stats);
    }
    if (set->live) {
        commit_each(set, stats != NULL, failures);
    } else if (stats && !commit_together(set, &problem)) {
        failures_add(failures, &problem);
    }
    staged_file_discard(&set->stats);
    for (size_t i = 0; i < set->count; i++) {
        staged_file_discard(&set->files[i].file);
    }
    set->count = 0;
}

void file_set_cut_short(file_set_t *set)
{
    for (size_t i = 0; i < set->count; i++) {
        file_output_cut_short(&set->files[i]);
    }
}

void file_set_abandon(file_set_t *set)
{
    remove(set->stats.temporary);
    for (size_t i = 0; i < set->count; i++) {
        if (set->live) {
            file_output_end(&set->files[i]);
        } else {
            remove(set->files[i].file.temporary);
        }
    }
    problem_t untold;
    for (size_t i = 0; set->live && i < set->count; i++) {
        file_output_await(&set->files[i], &untold);
    }
}
