#include "engine/run.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/clock.h"
#include "engine/path_clashes.h"
#include "engine/run_state.h"

static const double WAIT_S = 0.002, PROGRESS_EVERY_S = 2;

static void wait_for_files(run_t *run)
{
    const double seconds = run->desc->options->seconds;
    for (double due_s = clock_now_s() + PROGRESS_EVERY_S; !run->loop.finished;) {
        clock_sleep_s(WAIT_S);
        if (clock_now_s() < due_s) {
            continue;
        }
        due_s += PROGRESS_EVERY_S;
        const double done_s = beam_loop_status(&run->loop).time_s;
        if (seconds > 0) {
            report(&run->desc->reporter, "%.0f%%: %.1f of %g s", 100 * done_s / seconds, done_s,
                   seconds);
        } else {
            report(&run->desc->reporter, "%.1f s so far", done_s);
        }
    }
}

// A show's devices go on without the window, but a game has lost its keys.
static bool outlasts_display(const run_t *run)
{
    bool has_device = false;
    for (size_t i = 0; i < run->loop.pipeline_count; i++) {
        has_device |= run->pipelines[i].device.ops != NULL;
    }
    return has_device && run->desc->unattended;
}

static bool play(run_t *run, problem_t *problem)
{
    const bool outlasts = outlasts_display(run);
    bool has_display = true;
    pthread_t beam_thread;
    if (pthread_create(&beam_thread, NULL, beam_loop_run, &run->loop) != 0) {
        return FAIL(problem, "cannot start a thread");
    }
    if (run->live) {
        has_display = ui_attend(&run->ui, &run->loop, outlasts, &run->watch.quit);
    } else {
        wait_for_files(run);
    }
    pthread_join(beam_thread, NULL);
    if (run->loop.failed) {
        return FAIL(problem, "%s", run->loop.problem.text);
    }
    if (!has_display) {
        return FAIL(problem, "the display has gone away");
    }
    if (run->stats.dropped_segments > 0 && !run->desc->artwork) {
        report(&run->desc->reporter,
               "the beam was overloaded: %" PRIu64 " segments were dropped over %" PRIu64 " frames",
               run->stats.dropped_segments, run->stats.frames);
    }
    return run->live || !run->watch.quit || FAIL(problem, "interrupted; no file was written");
}

int run(const run_desc_t *desc, problem_t *problem)
{
    bool live = false;
    for (size_t i = 0; i < desc->output_count; i++) {
        live |= output_is_live(&desc->outputs[i]);
    }
    const bool one_pass = !live && desc->options->seconds == 0;
    if (one_pass && !desc->ends) {
        problem_set(problem, "this would write for ever; say how long with --seconds T");
        return EXIT_WRONG_CALL;
    }
    if (!check_path_clashes(desc, problem)) {
        return EXIT_WRONG_CALL;
    }
    run_t *state = calloc(1, sizeof *state);
    if (!state) {
        problem_set(problem, "out of memory");
        return EXIT_FAILURE;
    }
    state->desc = desc;
    state->live = live;
    state->one_pass = one_pass;
    state->files.live = live;
    state->files.reporter = desc->reporter;
    state->watch = (watch_t){ .hurry = run_hurry, .abandon = run_abandon, .context = state };
    state->loop = (beam_loop_t){ .pipelines = state->pipelines,
                                 .live = live,
                                 .independent = live && desc->unattended,
                                 .artwork = desc->artwork,
                                 .stats = &state->stats,
                                 .quit = &state->watch.quit,
                                 .status_lock = MUTEX_INITIALIZER };
    bool well = watch_start(&state->watch, problem);
    if (well) {
        well = run_open(state, problem);
        if (well) {
            well = play(state, problem);
        }
        well = run_close(state, well, problem);
        watch_stop(&state->watch);
    }
    if (state->loop.finished && state->loop.interlock) {
        interlock_announce(state->loop.interlock);
    }
    free(state);
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
