#include "engine/sources/drawing_watch.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/file_stamp.h"
#include "base/thread.h"

static const double LOOK_INTERVAL_S = 0.15;

// A file that a script saves over and over never settles; it is tried after this many looks.
enum { RESTLESS_LOOKS = 3 };

struct drawing_watch {
    char path[PATH_MAX];
    drawing_options_t options;
    reporter_t reporter;
    pthread_t thread;
    double next_look_s; // the beam thread's

    file_stamp_t tried, seen; // the watching thread's
    unsigned changed_looks;

    mutex_t lock; // guards the rest, and the use of the reporter
    condition_t wake;
    bool look_wanted, looking, stopped;
    bool spare_is_new; // otherwise the spare is the old version, waiting to be freed
    drawing_t spare;
};

// Makes `drawing` the spare, and leaves the former spare in its place.
static void swap_spare(drawing_watch_t *watch, drawing_t *drawing, bool is_new)
{
    const drawing_t former = watch->spare;
    watch->spare = *drawing;
    watch->spare_is_new = is_new;
    *drawing = former;
}

static void reload(drawing_watch_t *watch, bool settled)
{
    drawing_t drawing;
    problem_t problem;
    const bool loaded = drawing_load(&drawing, watch->path, &watch->options, &problem);
    const file_stamp_t after = file_stamp_of(watch->path);
    const bool overwritten =
        after.inode == watch->seen.inode && !file_stamp_equal(after, watch->seen);
    if (!overwritten && (loaded || settled)) {
        watch->tried = watch->seen;
        watch->changed_looks = 0;
        mutex_lock(&watch->lock);
        const reporter_t reporter = watch->stopped ? (reporter_t){ 0 } : watch->reporter;
        if (loaded) {
            report(&reporter, "reloaded %s%s%s", watch->path, drawing.remark.text[0] ? ": " : "",
                   drawing.remark.text);
            findings_report(&drawing.findings, watch->path, &reporter);
            swap_spare(watch, &drawing, true);
        } else {
            report(&reporter, "%s; the old picture stays", problem.text);
        }
        mutex_unlock(&watch->lock);
    }
    drawing_free(&drawing);
}

// A save is taken as finished when two looks find the same.
static void look(drawing_watch_t *watch)
{
    const file_stamp_t before = watch->seen;
    watch->seen = file_stamp_of(watch->path);
    if (file_stamp_equal(watch->seen, watch->tried)) {
        return;
    }
    const bool settled = file_stamp_equal(watch->seen, before);
    const bool growing = watch->seen.inode == before.inode && watch->seen.size > before.size;
    watch->changed_looks += !growing;
    if (settled || (!growing && watch->changed_looks >= RESTLESS_LOOKS)) {
        reload(watch, settled);
    }
}

static void destroy(drawing_watch_t *watch)
{
    drawing_free(&watch->spare);
    free(watch);
}

static void *keep_watch(void *argument)
{
    drawing_watch_t *watch = argument;
    mutex_lock(&watch->lock);
    while (!watch->stopped) {
        watch->looking = watch->look_wanted;
        watch->look_wanted = false;
        if (!watch->looking) {
            condition_wait(&watch->wake, &watch->lock);
            continue;
        }
        drawing_t old = { 0 };
        if (!watch->spare_is_new) {
            swap_spare(watch, &old, false);
        }
        mutex_unlock(&watch->lock);
        drawing_free(&old);
        look(watch);
        mutex_lock(&watch->lock);
    }
    mutex_unlock(&watch->lock);
    destroy(watch);
    return NULL;
}

drawing_watch_t *drawing_watch_start(drawing_t *drawing, const char *path,
                                     const drawing_options_t *options, reporter_t reporter,
                                     problem_t *problem)
{
    // Taken first, so that a save during this load is noticed.
    const file_stamp_t stamp = file_stamp_of(path);
    if (!drawing_load(drawing, path, options, problem)) {
        return NULL;
    }
    drawing_watch_t *watch = malloc(sizeof *watch);
    if (!watch) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *watch = (drawing_watch_t){
        .options = *options, .reporter = reporter, .tried = stamp, .seen = stamp
    };
    snprintf(watch->path, sizeof watch->path, "%s", path);
    watch->lock = (mutex_t)MUTEX_INITIALIZER;
    watch->wake = (condition_t)CONDITION_INITIALIZER;
    const int error = pthread_create(&watch->thread, NULL, keep_watch, watch);
    if (error) {
        problem_set(problem, "cannot start a thread to watch %s: %s", path, strerror(error));
        destroy(watch);
        return NULL;
    }
    return watch;
}

bool drawing_watch_update(drawing_watch_t *watch, drawing_t *drawing)
{
    if (!mutex_try(&watch->lock)) {
        return false;
    }
    const bool updated = watch->spare_is_new;
    if (updated) {
        swap_spare(watch, drawing, false);
    }
    const double now_s = clock_now_s();
    if (watch->looking) {
        watch->next_look_s = now_s + LOOK_INTERVAL_S;
    } else if (now_s >= watch->next_look_s) {
        watch->next_look_s = now_s + LOOK_INTERVAL_S;
        watch->look_wanted = true;
        condition_signal(&watch->wake);
    }
    mutex_unlock(&watch->lock);
    return updated;
}

void drawing_watch_stop(drawing_watch_t *watch)
{
    if (!watch) {
        return;
    }
    mutex_lock(&watch->lock);
    const pthread_t thread = watch->thread;
    const bool busy = watch->looking;
    watch->stopped = true;
    condition_signal(&watch->wake);
    mutex_unlock(&watch->lock);
    // The thread frees the watch.
    if (busy) {
        pthread_detach(thread);
    } else {
        pthread_join(thread, NULL);
    }
}
