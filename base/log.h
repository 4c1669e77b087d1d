// log.h: an installation's log. A thread of its own writes it, so that a slow disk or a full pipe
// never holds up the beam, and it is rate-limited, so that a fault cannot fill the disk.
#pragma once

#include <stddef.h>

#include "base/rate_limit.h"
#include "base/report.h"
#include "base/thread.h"

enum { LOG_QUEUE_LINES = 256, LOG_BURST_LINES = 100 };

typedef struct log log_t;

typedef struct {
    log_t *log;
    rate_limit_t limit;
} log_channel_t;

struct log {
    // Each has its own limit, so that a busy playlist cannot crowd out an emergency stop.
    reporter_t news, routine;

    log_channel_t channels[2];
    reporter_t out;
    pthread_t thread;
    mutex_t lock;
    condition_t wake;
    problem_t lines[LOG_QUEUE_LINES];
    size_t first, count, left_out;
    bool closing;
};

// The log may not move afterwards.
bool log_open(log_t *log, reporter_t out, problem_t *problem);

// Writes what is queued.
void log_close(log_t *log);
