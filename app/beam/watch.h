// watch.h: a thread that minds what must not wait for the beam or the window: signals, the
// emergency stop's file, and a quit that hangs. Nor must it wait for standard error.
#pragma once

#include <pthread.h>

#include "app/beam/interlock.h"

typedef struct {
    atomic_bool quit;               // set by a signal, or by any thread
    atomic_bool saving;             // files are being finished, which may take as long as it needs
    interlock_t *_Atomic interlock; // kept in step with the disk once it is set
    void (*abandon)(void *context); // tidies up before a hung process is ended
    void *context;

    atomic_bool finished;
    pthread_t thread;
} watch_t;

// Call it before any other thread starts, since they inherit the blocked signals.
bool watch_start(watch_t *watch, problem_t *problem);

// Brings the interlock up to date a last time, and ends the thread.
void watch_stop(watch_t *watch);
