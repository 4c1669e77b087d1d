#include "base/log.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/wall_clock.h"

static const double LINES_PER_S = 1;

typedef struct {
    queue_item_t item;
    char text[];
} log_line_t;

static bool has_terminal(void)
{
    return tcgetpgrp(STDERR_FILENO) == getpgrp();
}

static const char *status_eraser(void)
{
    return has_terminal() ? "\033[K" : "";
}

// The cursor goes back to the start, where the next line of any kind erases this one.
static void say_as_status(void *context, const char *text)
{
    (void)context;
    if (has_terminal()) {
        fprintf(stderr, "%s%s\r", status_eraser(), text);
    }
}

static void say_plainly(void *context, const char *text)
{
    (void)context;
    fprintf(stderr, "%sbeamcade: %s\n", status_eraser(), text);
}

static void say_with_time(void *context, const char *text)
{
    (void)context;
    const struct tm local = wall_clock_local(wall_clock_now());
    char stamp[40];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S%z", &local);
    fprintf(stderr, "%s%s %s\n", status_eraser(), stamp, text);
}

reporter_t console_reporter(void)
{
    return (reporter_t){ .say = say_plainly };
}

reporter_t console_log_reporter(void)
{
    return (reporter_t){ .say = say_with_time };
}

reporter_t console_status_reporter(void)
{
    return (reporter_t){ .say = has_terminal() ? say_as_status : NULL };
}

static bool spend_line(log_channel_t *channel)
{
    mutex_lock(&channel->lock);
    const bool allowed = rate_limit_spend(&channel->limit, 1, clock_now_s());
    mutex_unlock(&channel->lock);
    return allowed;
}

static bool add_line(log_channel_t *channel, const char *text)
{
    queue_t *lines = &channel->log->lines;
    if (queue_is_full(lines) || !spend_line(channel)) {
        return false;
    }
    const size_t bytes = strlen(text) + 1;
    log_line_t *line = malloc(sizeof *line + bytes);
    if (!line) {
        return false;
    }
    line->item.size = (queue_size_t){ .units = 1, .bytes = bytes };
    memcpy(line->text, text, bytes);
    if (queue_add(lines, &line->item) != QUEUE_ADDED) {
        free(line);
        return false;
    }
    return true;
}

static void say_to_channel(void *context, const char *text)
{
    log_channel_t *channel = context;
    if (!add_line(channel, text)) {
        channel->log->left_out++;
    }
}

static void report_left_out(log_t *log)
{
    const size_t count = atomic_exchange(&log->left_out, 0);
    if (count > 0) {
        report(&log->out, "lines left out because they came too fast: %zu", count);
    }
}

static void write_lines(void *argument)
{
    log_t *log = argument;
    for (log_line_t *line = queue_take(&log->lines); line; line = queue_take(&log->lines)) {
        report(&log->out, "%s", line->text);
        free(line);
        // What was left out came after all that is queued.
        if (queue_is_empty(&log->lines)) {
            report_left_out(log);
        }
    }
    report_left_out(log);
}

bool log_open(log_t *log, reporter_t out, problem_t *problem)
{
    const log_channel_t channel = { .log = log,
                                    .lock = MUTEX_INITIALIZER,
                                    .limit = { .burst = LOG_BURST_LINES, .per_s = LINES_PER_S } };
    *log = (log_t){ .news = { say_to_channel, &log->news_channel },
                    .routine = { say_to_channel, &log->routine_channel },
                    .news_channel = channel,
                    .routine_channel = channel,
                    .out = out };
    queue_init(&log->lines, (queue_size_t){ .units = LOG_QUEUE_LINES, .bytes = SIZE_MAX });
    if (!thread_start(&log->thread, "log", write_lines, log, problem)) {
        queue_end(&log->lines);
        return false;
    }
    return true;
}

void log_close(log_t *log)
{
    if (log->thread.running) {
        queue_end(&log->lines);
        thread_join(&log->thread);
    }
}
