// signal_watch.h: a thread that minds what must not wait for the beam or the window: signals, and a
// quit that hangs. Nor must it wait for standard error.
#pragma once

#include <signal.h>
#include <stdatomic.h>

#include "base/thread.h"

typedef struct {
    atomic_bool *quit;              // set by a signal, or by any thread
    void (*hurry)(void *context);   // called while saving goes on for long after a signal
    void (*abandon)(void *context); // tidies up before a hung process is ended
    void *context;
    reporter_t reporter; // for `abandon`

    atomic_bool saving; // files are being finished, so the process is not hung

    sigset_t signals; // those that end the run
    atomic_bool finished;
    thread_t thread;
} signal_watch_t;

// Set the first group, and call it before SDL or a sound library starts a thread, since those
// inherit the blocked signals.
bool signal_watch_start(signal_watch_t *watch, problem_t *problem);

// Ends the thread. What is left of the program may still block on standard error, so signals have
// their usual effect again, and after one that has already come there is an alarm() in 3 s.
void signal_watch_stop(signal_watch_t *watch);
