#include "app/drive.h"

#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/signal_watch.h"
#include "app/ui/ui.h"
#include "base/clock.h"
#include "base/progress.h"
#include "base/user_files.h"

static const double WAIT_S = 0.002;
enum { ABANDON_WITHIN_S = 2 };

typedef struct {
    engine_t engine;
    ui_t ui;
    service_t service;
    signal_watch_t watch;
    atomic_bool finish_claimed; // by the main thread, or by the watch if that one is stuck
    char keys_path[PATH_MAX];
} driver_t;

static void hurry(void *context)
{
    driver_t *self = context;
    engine_hurry(&self->engine);
}

static void abandon(void *context)
{
    driver_t *self = context;
    alarm(ABANDON_WITHIN_S); // in case this gets stuck too
    const bool claimed_before = atomic_exchange(&self->finish_claimed, true);
    if (!claimed_before && self->engine.ended) {
        problem_t untold;
        engine_finish(&self->engine, &untold); // it is the display that is stuck
    } else {
        engine_abandon(&self->engine);
    }
    // What is stuck may be standard error itself.
    struct pollfd errors = { .fd = STDERR_FILENO, .events = POLLOUT };
    if (poll(&errors, 1, 0) > 0) {
        report(&self->watch.reporter, "an input or output does not answer; quitting without it");
    }
}

static void report_progress_to_end(engine_t *engine, service_t *service)
{
    const double length_s = engine_length_s(engine);
    progress_t progress = progress_on_console(engine->desc.reporter);
    while (!engine->ended) {
        progress_update(&progress, clock_now_s(), engine_stats(engine).totals.seconds, length_s);
        clock_sleep_s(WAIT_S);
        service_follow(service, engine);
    }
    progress_end(&progress, clock_now_s(), !engine->quit && !engine->failures.any);
}

// A drawing's author has heard of this from the engine already.
static void report_dropped_total(engine_t *engine)
{
    const stats_t stats = engine_stats(engine);
    if (stats.dropped_segments > 0 && !engine->desc.source.artwork) {
        report(&engine->desc.reporter,
               "the beam was overloaded: %" PRIu64 " segments were dropped over %" PRIu64 " frames",
               stats.dropped_segments, stats.frames);
    }
}

// Any failure is left with the engine.
static void run_to_end(driver_t *self)
{
    engine_t *engine = &self->engine;
    problem_t problem;
    if (engine->live) {
        ui_attach(&self->ui, engine);
    }
    if (!engine_start(engine, &problem)) {
        return;
    }
    if (engine->live) {
        ui_serve(&self->ui, &self->service);
    } else {
        report_progress_to_end(engine, &self->service);
    }
    // An export may take longer to finish its files than a service is given to stop.
    if (engine->live) {
        service_stop(&self->service, &engine->desc.reporter);
    }
    if (!engine_join(engine, &problem)) {
        return;
    }
    report_dropped_total(engine);
    if (!engine->live && engine->quit) {
        engine_fail(engine, &(problem_t){ "interrupted; no file was written" });
    }
}

static bool finish(driver_t *self, problem_t *problem)
{
    const bool claimed_before = atomic_exchange(&self->finish_claimed, true);
    if (claimed_before) {
        signal_watch_stop(&self->watch); // never returns: the watch is ending the process
    }
    engine_close_devices(&self->engine);
    self->watch.saving = true;
    const bool finished = engine_finish(&self->engine, problem);
    self->watch.saving = false;
    return finished;
}

static result_t open_and_run(driver_t *self, engine_desc_t *desc, problem_t *problem)
{
    if (user_file_path(USER_CONFIG, KEYMAP_FILE_NAME, false, self->keys_path, problem)) {
        desc->keys_path = self->keys_path;
    }
    if (engine_desc_is_live(desc) && !ui_open(&self->ui, desc, problem)) {
        return RESULT_FAILED;
    }
    result_t result = engine_open(&self->engine, desc, problem);
    if (result == RESULT_OK) {
        run_to_end(self);
    }
    if (!finish(self, problem) && result == RESULT_OK) {
        result = RESULT_FAILED;
    }
    engine_close(&self->engine);
    return result;
}

result_t drive_engine(engine_desc_t desc, const service_t *service, problem_t *problem)
{
    driver_t *self = calloc(1, sizeof *self);
    if (!self) {
        problem_set(problem, "out of memory");
        return RESULT_FAILED;
    }
    self->service = *service;
    self->watch = (signal_watch_t){ .quit = &self->engine.quit,
                                    .hurry = hurry,
                                    .abandon = abandon,
                                    .context = self,
                                    .reporter = desc.reporter };
    result_t result = RESULT_FAILED;
    if (signal_watch_start(&self->watch, problem)) {
        result = open_and_run(self, &desc, problem);
        ui_close(&self->ui);
        signal_watch_stop(&self->watch);
    }
    free(self);
    return result;
}
