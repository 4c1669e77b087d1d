#include "engine/calibrate/photo_watch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/thread.h"
#include "engine/calibrate/arrivals.h"

static const double LOOK_INTERVAL_S = 0.25;

// What the thread has for the owner.
typedef struct {
    char lines[8192]; // each ends with a newline
    bool measured;
} news_t;

struct photo_watch {
    photo_measure_t *measure;
    thread_t thread;
    arrivals_t arrivals; // the thread's
    uint64_t job;        // the thread's: the request that it is working on

    mutex_t lock; // held only to copy this group
    condition_t wake;
    uint64_t request; // counts the calls that made earlier work stale
    bool expecting, busy, closed;
    rig_t rig; // as expected, and then as measured
    news_t news;
    unsigned owners; // the caller and the thread; the last to let go frees the watch
};

static void let_go(photo_watch_t *watch)
{
    mutex_lock(&watch->lock);
    watch->owners--;
    const bool was_last = watch->owners == 0;
    mutex_unlock(&watch->lock);
    if (was_last) {
        arrivals_free(&watch->arrivals);
        free(watch);
    }
}

static void keep_line(void *context, const char *text)
{
    photo_watch_t *watch = context;
    mutex_lock(&watch->lock);
    if (watch->job == watch->request) {
        char *lines = watch->news.lines;
        const size_t used = strlen(lines);
        snprintf(lines + used, sizeof watch->news.lines - used, "%s\n", text);
    }
    mutex_unlock(&watch->lock);
}

static void measure_if_expected(photo_watch_t *watch, const char *name)
{
    mutex_lock(&watch->lock);
    const bool expecting = watch->expecting;
    rig_t rig = watch->rig;
    watch->job = watch->request;
    mutex_unlock(&watch->lock);
    if (!expecting) {
        return;
    }

    const reporter_t reporter = { keep_line, watch };
    problem_t problem;
    report(&reporter, "measuring %s, which takes a few seconds", name);
    if (!watch->measure(name, &rig, &reporter, &problem)) {
        report(&reporter, "%s", problem.text);
        report(&reporter, "nothing has changed. Copy another photograph, or Enter goes on without");
        return;
    }
    mutex_lock(&watch->lock);
    if (watch->job == watch->request) {
        watch->rig = rig;
        watch->news.measured = true;
        watch->expecting = false;
    }
    mutex_unlock(&watch->lock);
}

// Returns false if there are to be no more looks.
static bool await_next_look(photo_watch_t *watch)
{
    mutex_lock(&watch->lock);
    watch->busy = false;
    if (!watch->closed) {
        condition_wait_at_most(&watch->wake, &watch->lock, LOOK_INTERVAL_S);
    }
    const bool goes_on = !watch->closed;
    watch->busy = goes_on;
    mutex_unlock(&watch->lock);
    return goes_on;
}

static void keep_watch(void *argument)
{
    photo_watch_t *watch = argument;
    while (await_next_look(watch)) {
        arrivals_look(&watch->arrivals);
        for (const char *name = arrivals_take(&watch->arrivals); name;
             name = arrivals_take(&watch->arrivals)) {
            measure_if_expected(watch, name);
        }
    }
    let_go(watch);
}

photo_watch_t *photo_watch_open(photo_measure_t *measure, problem_t *problem)
{
    photo_watch_t *watch = malloc(sizeof *watch);
    if (!watch) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *watch = (photo_watch_t){
        .measure = measure, .lock = MUTEX_INITIALIZER, .wake = CONDITION_INITIALIZER, .owners = 2
    };
    arrivals_init(&watch->arrivals);
    if (!thread_start(&watch->thread, "photo", keep_watch, watch, problem)) {
        arrivals_free(&watch->arrivals);
        free(watch);
        return NULL;
    }
    return watch;
}

void photo_watch_close(photo_watch_t *watch)
{
    if (!watch) {
        return;
    }
    mutex_lock(&watch->lock);
    const bool busy = watch->busy;
    watch->closed = true;
    watch->expecting = false;
    condition_signal(&watch->wake);
    mutex_unlock(&watch->lock);
    if (busy) {
        thread_detach(&watch->thread);
    } else {
        thread_join(&watch->thread);
    }
    let_go(watch);
}

void photo_watch_expect(photo_watch_t *watch, const rig_t *rig)
{
    mutex_lock(&watch->lock);
    watch->request++;
    watch->expecting = rig != NULL;
    if (rig) {
        watch->rig = *rig;
    }
    watch->news = (news_t){ 0 };
    mutex_unlock(&watch->lock);
}

bool photo_watch_poll(photo_watch_t *watch, const reporter_t *reporter, rig_t *rig)
{
    mutex_lock(&watch->lock);
    news_t news = watch->news;
    watch->news = (news_t){ 0 };
    if (news.measured) {
        *rig = watch->rig;
    }
    mutex_unlock(&watch->lock);

    char *rest = NULL;
    for (char *line = strtok_r(news.lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        report(reporter, "%s", line);
    }
    return news.measured;
}
