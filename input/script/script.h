// script.h: one run of a Lua script. It runs in a process of its own, since only a process can be
// stopped in the middle of one of Lua's own functions. Each call here waits for that process, so
// none belongs on a live beam's thread.
#pragma once

#include <stdatomic.h>

#include "input/script/messages.h"

typedef struct {
    // Set these before the start.
    reporter_t reporter;     // hears what it prints, and warnings
    script_files_t *files;   // is given each file that it reads or looks for
    const atomic_bool *quit; // once this is true, calls fail within some milliseconds; may be NULL

    script_status_t status; // after the last call
    findings_t findings;    // of all that it has loaded or written
    char path[PATH_MAX];
    child_t child;
} script_t;

// After a failure the script is stopped, and the problem is "FILE:LINE: cause".

// Stops any earlier run, and then runs the file from top to bottom.
bool script_start(script_t *script, const script_setup_t *setup, problem_t *problem);

bool script_tick(script_t *script, const script_controls_t *controls,
                 const script_surroundings_t *surroundings, problem_t *problem);

// Adds its picture to the list.
bool script_draw(script_t *script, double time_s, script_art_t art, display_list_t *list,
                 problem_t *problem);

void script_set_params(const script_t *script, const params_t *params);

// Harmless if it is not running.
void script_stop(script_t *script);
