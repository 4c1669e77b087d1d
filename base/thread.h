// thread.h: threads, mutexes and conditions.
#pragma once

#include <pthread.h>

#include "base/report.h"

// A zeroed one is not running.
typedef struct {
    pthread_t id;
    bool running;
} thread_t;

typedef void thread_fn_t(void *argument);

// The thread takes no signal, and reads and writes numbers in the C locale, whatever the program
// around it has chosen. `name` is static, has at most 15 bytes, and is listed in docs/threads.md.
bool thread_start(thread_t *thread, const char *name, thread_fn_t *run, void *argument,
                  problem_t *problem);

// Waits for its end. Harmless if it is not running.
void thread_join(thread_t *thread);

// Lets it end by itself.
void thread_detach(thread_t *thread);

typedef pthread_mutex_t mutex_t;
typedef pthread_cond_t condition_t;

// Neither needs to be freed.
#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INITIALIZER PTHREAD_COND_INITIALIZER

static inline void mutex_lock(mutex_t *mutex)
{
    pthread_mutex_lock(mutex);
}

static inline void mutex_unlock(mutex_t *mutex)
{
    pthread_mutex_unlock(mutex);
}

// May return for no reason.
static inline void condition_wait(condition_t *condition, mutex_t *mutex)
{
    pthread_cond_wait(condition, mutex);
}

// The same, but for no longer than `wait_s`, whatever is done to the computer's clock meanwhile.
void condition_wait_at_most(condition_t *condition, mutex_t *mutex, double wait_s);

static inline void condition_signal(condition_t *condition)
{
    pthread_cond_broadcast(condition);
}
