// handle.h: what stands behind a beamcade_t.
#pragma once

#include "base/log.h"
#include "engine/beamcade.h"
#include "engine/engine.h"
#include "engine/library/submitted_source.h"

typedef enum { HANDLE_NEW, HANDLE_OPEN, HANDLE_CLOSED } handle_state_t;

struct beamcade {
    handle_state_t state;
    problem_t error;

    // As described before the opening. The strings are the handle's own.
    output_request_t request;
    char *profile, *phosphor;
    sink_options_t sink_options;
    double timeout_s;
    reporter_t reporter;

    log_t log;
    output_t output;
    submitted_source_t source;
    engine_t engine;
    bool pulled; // it has been opened, with no sinks of the caller's
    bool closed_well;
};

// Fails unless the handle is in that state. `function` is for the message.
bool handle_check_state(beamcade_t *handle, handle_state_t state, const char *function);

typedef bool handle_work_t(beamcade_t *handle);

// Does the work on this thread, in the C locale.
bool handle_call(beamcade_t *handle, handle_work_t *work);

// The same on a thread of its own, and waits for it. That thread takes no signal, so a closed pipe
// or a limit on the size of files is an error, and does not end the caller's process.
bool handle_call_for_files(beamcade_t *handle, handle_work_t *work);
