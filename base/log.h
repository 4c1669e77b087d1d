// log.h: where messages end up: on standard error, or in a log in front of any other reporter.
#pragma once

#include <stdatomic.h>

#include "base/queue.h"
#include "base/rate_limit.h"
#include "base/report.h"
#include "base/thread.h"

// Writes to standard error at once, with the program's name before each line.
reporter_t console_reporter(void);

// The same, with the local date and time before each line.
reporter_t console_log_reporter(void);

// Keeps its last line at the foot of the terminal, until that is empty or one of the two above
// writes. It is silent unless standard error is a terminal with this program in the foreground.
reporter_t console_status_reporter(void);

enum { LOG_QUEUE_LINES = 256, LOG_BURST_LINES = 100 };

typedef struct log log_t;

typedef struct {
    log_t *log;
    mutex_t lock;
    rate_limit_t limit;
} log_channel_t;

// A log has a thread of its own, so that a slow disk, a full pipe or a slow reporter never holds up
// the beam. It is rate-limited, so that a fault cannot fill the disk, and says how many lines it
// left out.
struct log {
    // Any thread may report to these. Each has its own limit, so that a busy playlist cannot crowd
    // out an emergency stop.
    reporter_t news, routine;

    log_channel_t news_channel, routine_channel;
    reporter_t out;
    queue_t lines;
    atomic_size_t left_out;
    thread_t thread;
};

// Only the log's thread calls `out`, with the lines in order. The log may not move afterwards.
bool log_open(log_t *log, reporter_t out, problem_t *problem);

// Waits until `out` has had what is queued, so `out` must not call it. Later lines are dropped.
// Harmless on a log that is zeroed, closed or failed to open.
void log_close(log_t *log);
