#define _GNU_SOURCE // it offers threads' names and steady timed waits
#include "base/thread.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/c_locale.h"
#include "base/clock.h"

typedef struct {
    const char *name;
    thread_fn_t *run;
    void *argument;
} thread_job_t;

static void *run_job(void *argument)
{
    const thread_job_t job = *(thread_job_t *)argument;
    free(argument);
#ifdef __APPLE__
    pthread_setname_np(job.name);
#else
    pthread_setname_np(pthread_self(), job.name);
#endif
    const c_locale_t locale = c_locale_enter();
    job.run(job.argument);
    c_locale_leave(locale);
    return NULL;
}

// A fault must still reach the program's crash handler. A background job that uses its terminal
// must still be stopped: with those two signals blocked, its read would fail instead.
static sigset_t signals_to_block(void)
{
    static const int KEPT[] = {
        SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGTTIN, SIGTTOU
    };
    sigset_t signals;
    sigfillset(&signals);
    for (size_t i = 0; i < COUNT_OF(KEPT); i++) {
        sigdelset(&signals, KEPT[i]);
    }
    return signals;
}

bool thread_start(thread_t *thread, const char *name, thread_fn_t *run, void *argument,
                  problem_t *problem)
{
    thread_job_t *job = malloc(sizeof *job);
    if (!job) {
        return FAIL(problem, "out of memory");
    }
    *job = (thread_job_t){ name, run, argument };
    const sigset_t blocked = signals_to_block();
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    const int error = pthread_create(&thread->id, NULL, run_job, job);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error != 0) {
        free(job);
        return FAIL(problem, "cannot start a thread: %s", strerror(error));
    }
    thread->running = true;
    return true;
}

void thread_join(thread_t *thread)
{
    if (thread->running) {
        pthread_join(thread->id, NULL);
        thread->running = false;
    }
}

void thread_detach(thread_t *thread)
{
    if (thread->running) {
        pthread_detach(thread->id);
        thread->running = false;
    }
}

void condition_wait_at_most(condition_t *condition, mutex_t *mutex, double wait_s)
{
#ifdef __APPLE__
    const struct timespec wait = clock_timespec(wait_s);
    pthread_cond_timedwait_relative_np(condition, mutex, &wait);
#else
    const struct timespec deadline = clock_timespec(clock_now_s() + wait_s);
    pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &deadline);
#endif
}
