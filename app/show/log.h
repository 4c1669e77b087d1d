// log.h: an installation's log. A thread of its own writes it, so that a slow disk or a full pipe
// never holds up the beam, and it is rate-limited, so that a fault cannot fill the disk.
#pragma once

#include <pthread.h>
#include <stddef.h>

#include "app/show/allowance.h"
#include "vector/report.h"

enum { LOG_QUEUE_LINES = 256, LOG_BURST_LINES = 100 };

typedef struct show_log show_log_t;

typedef struct {
    show_log_t *log;
    allowance_t allowance;
} log_channel_t;

struct show_log {
    // Each has its own limit, so that a busy playlist cannot crowd out an emergency stop.
    reporter_t news, routine;

    log_channel_t channels[2];
    reporter_t out;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    problem_t lines[LOG_QUEUE_LINES];
    size_t first, count, left_out;
    bool closing;
};

// The log may not move afterwards.
bool show_log_open(show_log_t *log, reporter_t out, problem_t *problem);

// Writes what is queued.
void show_log_close(show_log_t *log);
