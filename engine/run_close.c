#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "engine/run_state.h"

enum { ABANDON_WITHIN_S = 2 };

// The first failure is the run's problem, and later ones are reported.
typedef struct {
    bool well;
    problem_t *first;
    problem_t latest;
} outcome_t;

static void note(const run_t *run, outcome_t *outcome, bool succeeded)
{
    if (succeeded) {
        return;
    }
    if (outcome->well) {
        *outcome->first = outcome->latest;
    } else if (run->loop.finished && strcmp(outcome->first->text, outcome->latest.text) != 0) {
        report(&run->desc->reporter, "%s", outcome->latest.text);
    }
    outcome->well = false;
}

// Everything but the window. A game's score and replay come before the files that may be slow.
static void close_and_save(run_t *run, outcome_t *outcome)
{
    const source_t *source = &run->loop.source;
    const bool played = run->loop.finished && (run->live || !run->watch.quit);
    for (size_t i = 0; i < run->loop.pipeline_count; i++) {
        note(run, outcome, pipeline_close_device(&run->pipelines[i], &outcome->latest));
    }
    if (run->loop.interlock) {
        interlock_close(run->loop.interlock);
    }
    run->watch.saving = true;
    for (size_t i = 0; i < run->loop.pipeline_count; i++) {
        note(run, outcome, pipeline_close(&run->pipelines[i], &outcome->latest));
    }
    if (!run->live && !outcome->well) {
        // They may have filled the disk that the replay needs.
        run_files_close(&run->files, false, NULL, false, &outcome->latest);
    }
    if (source->ops) {
        note(run, outcome, source->ops->close(source->self, played, &outcome->latest));
    }
    const bool keep = run->live ? played : outcome->well;
    note(run, outcome,
         run_files_close(&run->files, keep, &run->stats, run->ui.shows_beam, &outcome->latest));
}

bool run_close(run_t *run, bool well, problem_t *problem)
{
    outcome_t outcome = { .well = well, .first = problem };
    if (atomic_exchange(&run->saving_claimed, true)) {
        watch_stop(&run->watch); // never returns: the watch is ending the process
    }
    close_and_save(run, &outcome);
    run->watch.saving = false;
    sound_close(run->context.sound);
    ui_free(&run->ui);
    return outcome.well;
}

void run_hurry(void *context)
{
    run_t *run = context;
    run_files_cut_short(&run->files);
}

void run_abandon(void *context)
{
    run_t *run = context;
    problem_t problem;
    outcome_t outcome = { .well = true, .first = &problem };
    alarm(ABANDON_WITHIN_S); // in case this gets stuck too
    if (!atomic_exchange(&run->saving_claimed, true) && run->loop.finished) {
        close_and_save(run, &outcome); // it is the display that is stuck
    } else {
        run_files_abandon(&run->files);
    }
    // What is stuck may be standard error itself.
    struct pollfd errors = { .fd = STDERR_FILENO, .events = POLLOUT };
    if (poll(&errors, 1, 0) > 0) {
        report(&run->desc->reporter, "an input or output does not answer; quitting without it");
    }
}
