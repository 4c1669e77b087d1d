// signal_watch.h: a thread that minds what must not wait for the beam or the window: signals, and a
// quit that hangs. Nor must it wait for standard error.
#pragma once

#include <signal.h>
#include <stdatomic.h>

#include "base/report.h"
#include "base/thread.h"

typedef struct {
    atomic_bool quit;               // set by a signal, or by any thread
    atomic_bool saving;             // files are being finished, so the process is not hung
    void (*hurry)(void *context);   // called while saving goes on for long after a signal
    void (*abandon)(void *context); // tidies up before a hung process is ended
    void *context;

    sigset_t signals; // those that end the run
    atomic_bool finished;
    pthread_t thread;
} watch_t;

// Call it before any other thread starts, since they inherit the blocked signals.
bool watch_start(watch_t *watch, problem_t *problem);

// Ends the thread. What is left of the program may still block on standard error, so signals have
// their usual effect again, and after one that has already come there is an alarm() in 3 s.
void watch_stop(watch_t *watch);
