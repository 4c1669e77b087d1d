// stop_socket.h: how `beamcade stop` and `beamcade clear-stop` talk to running programs. Each
// engine listens on a socket of its own, named laser-PID-N, in the runtime folder or else the
// temporary one. A request is one byte. The answer is one line: a letter, the number of lasers and
// a sentence. Different releases may meet here, so these letters keep their meaning.
#pragma once

#include <stddef.h>

#include "base/file_info.h"
#include "engine/safety/stop_folders.h"

enum { MAX_STOP_CALLERS = 32 };

typedef enum {
    STOP_REQUEST_NONE = 0,
    STOP_REQUEST_STOP = 's',
    STOP_REQUEST_CLEAR = 'c'
} stop_request_t;

typedef enum {
    STOP_NO_ANSWER = 0,
    STOP_PROGRAM_ENDED = 1, // before it could answer
    STOP_DONE = 'y',
    STOP_CLEARED = 'c',        // done, and there was a stop to clear
    STOP_DARK_UNLATCHED = 'u', // dark, but the stop will not outlast a reboot
    STOP_FAILED = 'n',
} stop_outcome_t;

typedef struct {
    stop_outcome_t outcome;
    unsigned lasers;  // that are connected
    problem_t reason; // if it is done, a warning or empty
} stop_answer_t;

// The running program's side.

typedef struct {
    int fd;
    stop_request_t request; // none until it has arrived
    double since_s;
    bool is_new;     // the last stop_listener_wait read its request
    bool found_stop; // for the program's own use
    bool gave_up;    // it had hung up by then: the program was suspended
} stop_caller_t;

typedef struct {
    int fd; // may be NO_SOCKET
    stop_folder_t folder;
    char path[PATH_MAX];
    file_info_t file;                        // as it was made
    stop_caller_t callers[MAX_STOP_CALLERS]; // in the order in which they called
    size_t caller_count;
} stop_listener_t;

bool stop_listener_open(stop_listener_t *listener, problem_t *problem);
void stop_listener_close(stop_listener_t *listener);

// Makes a new socket if the old one has gone, as it does when its user logs out.
bool stop_listener_renew(stop_listener_t *listener, problem_t *problem);

// Waits for a request, for at most `wait_ms`, and takes in all that have come.
void stop_listener_wait(stop_listener_t *listener, int wait_ms);

// Answers a caller, and takes it out of the list.
void stop_listener_answer(stop_listener_t *listener, size_t caller, const stop_answer_t *answer);

// The command's side.

typedef struct {
    int fd;
    long process;
    stop_answer_t answer;
} stop_call_t;

typedef struct {
    stop_call_t *calls;
    size_t count, capacity;
} stop_calls_t;

// Sends a request to every running program of this user, without waiting for any. It fails if one
// may have been missed. `calls` starts zeroed, and is to be freed in either case.
bool stop_calls_send(stop_calls_t *calls, stop_request_t request, problem_t *problem);

// Waits until all have answered, or for `patience_s`.
void stop_calls_collect(stop_calls_t *calls, double patience_s);

void stop_calls_free(stop_calls_t *calls);
