// show_setup.h: takes a show from its file to the point where an engine can run it.
#pragma once

#include "base/log.h"
#include "engine/engine_desc.h"
#include "engine/show/output_choice.h"
#include "engine/show/show_source.h"

// What was not given is NULL. The strings must outlive the setup.
typedef struct {
    const char *path;
    const char *output_name;  // runs only that output
    output_request_t outputs; // overrides what the file says of them
    const char *osc;          // overrides the file's address
    const char *start;        // rehearses the opening hours from this local time
    const char *seek;         // a time in the playlist, or an item's name
    bool for_check;           // so a show with no output gets a drawing's rig, and not the window
} show_request_t;

// Start with a zeroed one. It is too large for a stack, and may not move.
typedef struct {
    show_request_t request;
    const log_t *log;
    loaded_show_t loaded;
    show_outputs_t outputs;
    rig_t requested_rig; // lets the drawings be checked even if the outputs are wrong
    show_source_t source;
    bool live;
} show_setup_t;

// Reads the file, its profiles and its drawings. If the fault is in the file, it fails with an
// empty problem, and `loaded.errors` holds all that is wrong. The setup is to be freed in any case.
result_t show_setup_load(show_setup_t *setup, const show_request_t *request, const log_t *log,
                         problem_t *problem);

// The show as a source. By itself, it ignores the opening hours.
source_desc_t show_setup_source(show_setup_t *setup);

// Logs the start, and makes the show the source, the outputs and the reporter of `desc`.
void show_setup_describe(show_setup_t *setup, engine_desc_t *desc);

void show_setup_free(show_setup_t *setup);
