#include "base/log.h"

#include "base/clock.h"

static const double LINES_PER_S = 1;

static void enqueue(void *context, const char *text)
{
    log_channel_t *channel = context;
    log_t *log = channel->log;
    mutex_lock(&log->lock);
    if (log->count < LOG_QUEUE_LINES && rate_limit_spend(&channel->limit, 1, clock_now_s())) {
        problem_set(&log->lines[(log->first + log->count++) % LOG_QUEUE_LINES], "%s", text);
        condition_signal(&log->wake);
    } else {
        log->left_out++;
    }
    mutex_unlock(&log->lock);
}

// Waits for a line. Returns false if there will be no more.
static bool dequeue(log_t *log, problem_t *line, size_t *left_out)
{
    mutex_lock(&log->lock);
    while (log->count == 0 && !log->closing) {
        condition_wait(&log->wake, &log->lock);
    }
    const bool got = log->count > 0;
    if (got) {
        *line = log->lines[log->first];
        log->first = (log->first + 1) % LOG_QUEUE_LINES;
        log->count--;
    }
    // What was left out came after all that is queued.
    *left_out = log->count == 0 ? log->left_out : 0;
    log->left_out -= *left_out;
    mutex_unlock(&log->lock);
    return got;
}

static void *write_lines(void *argument)
{
    log_t *log = argument;
    for (bool got = true; got;) {
        problem_t line;
        size_t left_out;
        got = dequeue(log, &line, &left_out);
        if (got) {
            report(&log->out, "%s", line.text);
        }
        if (left_out > 0) {
            report(&log->out, "lines left out because they came too fast: %zu", left_out);
        }
    }
    return NULL;
}

bool log_open(log_t *log, reporter_t out, problem_t *problem)
{
    const log_channel_t channel = { log, { .burst = LOG_BURST_LINES, .per_s = LINES_PER_S } };
    *log = (log_t){ .news = { enqueue, &log->channels[0] },
                    .routine = { enqueue, &log->channels[1] },
                    .channels = { channel, channel },
                    .out = out,
                    .lock = MUTEX_INITIALIZER,
                    .wake = CONDITION_INITIALIZER };
    return pthread_create(&log->thread, NULL, write_lines, log) == 0 ||
           FAIL(problem, "cannot start a thread");
}

void log_close(log_t *log)
{
    mutex_lock(&log->lock);
    log->closing = true;
    condition_signal(&log->wake);
    mutex_unlock(&log->lock);
    pthread_join(log->thread, NULL);
}
