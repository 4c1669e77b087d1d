// run_state.h: what the opening, the playing and the closing of a run share.
#pragma once

#include "app/signal_watch.h"
#include "app/ui/ui.h"
#include "engine/loop.h"
#include "engine/run.h"
#include "engine/run_files.h"

enum { MAX_PIPELINES = MAX_LASERS };

// Puts an output's label before its messages.
typedef struct {
    const char *label;
    const reporter_t *reporter;
} label_t;

typedef struct {
    const run_desc_t *desc;
    bool live, one_pass;
    watch_t watch;
    interlock_t interlock;
    ui_t ui;
    source_context_t context;
    problem_t sound_problem;
    label_t labels[MAX_OUTPUTS];
    pipeline_t pipelines[MAX_PIPELINES];
    run_files_t files;
    stats_t stats;
    beam_loop_t loop;
    atomic_bool saving_claimed; // by the main thread, or by the watch if that one is stuck
} run_t;

// Opens the interlock, the source and the outputs. The run is to be closed even if this fails.
bool run_open(run_t *run, problem_t *problem);

// Closes whatever is open, and saves what is to be kept. Unless all was `well`, the problem is
// already set, and stays.
bool run_close(run_t *run, bool well, problem_t *problem);

// For the watch, when a signal has waited long enough for the files.
void run_hurry(void *context);

// For the watch, when a quit hangs: saves what it can before the process is ended.
void run_abandon(void *context);
