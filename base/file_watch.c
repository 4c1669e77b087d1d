#include "base/file_watch.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/newest.h"
#include "base/paths.h"
#include "base/save_tracker.h"
#include "base/thread.h"

static const double LOOK_INTERVAL_S = 0.15;

// The outcome of one load. The reader touches only `content`.
typedef struct {
    void *content; // NULL if the load failed
    problem_t problem;
    const char *path;
    file_info_t before, after; // the load
    uint64_t announced_look;
    size_t users;
} file_version_t;

// Each path is followed by itself, since two links to one file may part.
typedef struct {
    char *path; // NULL if the number is unused
    void *options;
    save_tracker_t saves;
    bool is_due;               // to be loaded in this look
    file_version_t *last_load; // whether or not it was used
    file_version_t *slots[NEWEST_SLOTS];
    newest_t newest;
    unsigned published_slot;
} watched_file_t;

struct file_watch {
    file_watch_desc_t desc;
    thread_t thread;
    uint64_t looks;
    double rest_s; // before the next look

    mutex_t lock; // held to change this group, and to call on_change
    condition_t wake;
    atomic_bool stopped;
    bool looking;
    unsigned owners; // the caller and the thread; the last to let go frees the watch

    watched_file_t files[];
};

// Makes `place` hold `version`, which may be NULL, and frees the one it held if nothing else does.
static void hold(const file_watch_t *watch, file_version_t **place, file_version_t *version)
{
    file_version_t *old = *place;
    if (old == version) {
        return;
    }
    *place = version;
    if (version) {
        version->users++;
    }
    if (!old) {
        return;
    }
    old->users--;
    if (old->users > 0) {
        return;
    }
    if (old->content) {
        watch->desc.loader->free(old->content);
    }
    free(old);
}

// The ending chooses the format, and missing files all look alike.
static bool would_load_as(const watched_file_t *file, const file_version_t *version)
{
    if (!file_info_same_save(file->saves.seen, version->before)) {
        return false;
    }
    const char *ending = strrchr(version->path, '.');
    if (!ending || !file_info_exists(version->before)) {
        return strcmp(file->path, version->path) == 0;
    }
    return path_has_ending(file->path, ending);
}

static file_version_t *find_version(const file_watch_t *watch, const watched_file_t *file)
{
    const file_loader_t *loader = watch->desc.loader;
    for (size_t i = 0; i < watch->desc.file_count; i++) {
        const watched_file_t *other = &watch->files[i];
        file_version_t *version = other->last_load;
        if (!version || !would_load_as(file, version)) {
            continue;
        }
        if (!loader->can_share || loader->can_share(file->options, other->options)) {
            return version;
        }
    }
    return NULL;
}

// NULL if there is no memory even for a failure.
static file_version_t *load_version(const file_watch_t *watch, const watched_file_t *file)
{
    file_version_t *version = malloc(sizeof *version);
    if (!version) {
        return NULL;
    }
    *version = (file_version_t){ .path = file->path, .before = file->saves.seen };
    version->content = watch->desc.loader->load(file->path, file->options, &version->problem);
    version->after = file_info_with_contents(file->path);
    return version;
}

static void publish(const file_watch_t *watch, watched_file_t *file)
{
    file->published_slot = file->newest.writing;
    hold(watch, &file->slots[file->published_slot], file->last_load);
    newest_publish(&file->newest);
}

// Once the reader has taken the newest version, it never returns to the others.
static void free_old_versions(const file_watch_t *watch, watched_file_t *file)
{
    if (newest_is_waiting(&file->newest)) {
        return;
    }
    for (unsigned slot = 0; slot < NEWEST_SLOTS; slot++) {
        if (slot != file->published_slot) {
            hold(watch, &file->slots[slot], NULL);
        }
    }
}

static void announce(file_watch_t *watch, size_t index)
{
    const watched_file_t *file = &watch->files[index];
    file_version_t *version = file->last_load;
    const file_change_t change = { .file = index,
                                   .path = file->path,
                                   .content = version->content,
                                   .problem = &version->problem,
                                   .is_shared = version->announced_look == watch->looks };
    version->announced_look = watch->looks;
    mutex_lock(&watch->lock);
    if (!watch->stopped) {
        watch->desc.on_change(watch->desc.context, &change);
    }
    mutex_unlock(&watch->lock);
}

static void reload(file_watch_t *watch, size_t index)
{
    watched_file_t *file = &watch->files[index];
    file_version_t *version = find_version(watch, file);
    if (!version) {
        version = load_version(watch, file);
    }
    if (!version) {
        return;
    }
    hold(watch, &file->last_load, version);
    if (!save_tracker_accept(&file->saves, version->content != NULL, version->after)) {
        return;
    }
    if (version->content) {
        publish(watch, file);
    }
    announce(watch, index);
}

void file_watch_look(file_watch_t *watch)
{
    watch->looks++;
    const double began_s = clock_now_s();
    // All are looked at before any is loaded, so that the paths to one file see the same save.
    for (size_t i = 0; i < watch->desc.file_count; i++) {
        watched_file_t *file = &watch->files[i];
        if (file->path) {
            file->is_due = save_tracker_look(&file->saves, file_info_with_contents(file->path));
        }
    }
    watch->rest_s = save_look_rest_s(LOOK_INTERVAL_S, clock_now_s() - began_s);
    for (size_t i = 0; i < watch->desc.file_count && !watch->stopped; i++) {
        free_old_versions(watch, &watch->files[i]);
        if (watch->files[i].path && watch->files[i].is_due) {
            reload(watch, i);
        }
    }
}

file_watch_t *file_watch_open(const file_watch_desc_t *desc, problem_t *problem)
{
    file_watch_t *watch = malloc(sizeof *watch + desc->file_count * sizeof(watched_file_t));
    if (!watch) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    *watch = (file_watch_t){ .desc = *desc,
                             .lock = MUTEX_INITIALIZER,
                             .wake = CONDITION_INITIALIZER,
                             .owners = 1,
                             .rest_s = LOOK_INTERVAL_S };
    for (size_t i = 0; i < desc->file_count; i++) {
        watch->files[i] = (watched_file_t){ .newest = NEWEST_INITIALIZER };
    }
    return watch;
}

bool file_watch_add(file_watch_t *watch, size_t file, const char *path, const void *options,
                    bool *is_shared, problem_t *problem)
{
    watched_file_t *added = &watch->files[file];
    const size_t options_bytes = watch->desc.loader->options_bytes;
    added->options = malloc(options_bytes);
    if (!added->options) {
        return FAIL(problem, "out of memory");
    }
    memcpy(added->options, options, options_bytes);
    added->path = strdup(path);
    if (!added->path) {
        return FAIL(problem, "out of memory");
    }
    // It is looked at first, so that a save during the load is noticed.
    added->saves = save_tracker_start(file_info_with_contents(path));
    file_version_t *version = find_version(watch, added);
    *is_shared = version != NULL;
    if (!version) {
        version = load_version(watch, added);
    }
    if (!version) {
        return FAIL(problem, "out of memory");
    }
    hold(watch, &added->last_load, version);
    if (!version->content) {
        *problem = version->problem;
        return false;
    }
    publish(watch, added);
    file_watch_update(watch, file);
    return true;
}

bool file_watch_update(file_watch_t *watch, size_t file)
{
    return newest_take(&watch->files[file].newest);
}

void *file_watch_content(const file_watch_t *watch, size_t file)
{
    const watched_file_t *watched = &watch->files[file];
    const file_version_t *version = watched->slots[watched->newest.reading];
    return version ? version->content : NULL;
}

static void let_go(file_watch_t *watch)
{
    mutex_lock(&watch->lock);
    watch->owners--;
    const bool was_last = watch->owners == 0;
    mutex_unlock(&watch->lock);
    if (!was_last) {
        return;
    }
    for (size_t i = 0; i < watch->desc.file_count; i++) {
        watched_file_t *file = &watch->files[i];
        hold(watch, &file->last_load, NULL);
        for (size_t slot = 0; slot < NEWEST_SLOTS; slot++) {
            hold(watch, &file->slots[slot], NULL);
        }
        free(file->path);
        free(file->options);
    }
    free(watch);
}

// Returns false if there are to be no more looks.
static bool await_next_look(file_watch_t *watch)
{
    mutex_lock(&watch->lock);
    watch->looking = false;
    if (!watch->stopped) {
        condition_wait_at_most(&watch->wake, &watch->lock, watch->rest_s);
    }
    const bool goes_on = !watch->stopped;
    watch->looking = goes_on;
    mutex_unlock(&watch->lock);
    return goes_on;
}

static void keep_watch(void *argument)
{
    file_watch_t *watch = argument;
    while (await_next_look(watch)) {
        file_watch_look(watch);
    }
    let_go(watch);
}

bool file_watch_start(file_watch_t *watch, problem_t *problem)
{
    watch->owners++;
    if (!thread_start(&watch->thread, "file-watch", keep_watch, watch, problem)) {
        watch->owners--;
        return false;
    }
    return true;
}

void file_watch_stop(file_watch_t *watch)
{
    if (!watch) {
        return;
    }
    mutex_lock(&watch->lock);
    const bool is_busy = watch->looking;
    watch->stopped = true;
    condition_signal(&watch->wake);
    mutex_unlock(&watch->lock);
    if (is_busy) {
        thread_detach(&watch->thread);
    } else {
        thread_join(&watch->thread);
    }
}

void file_watch_close(file_watch_t *watch)
{
    if (watch) {
        file_watch_stop(watch);
        let_go(watch);
    }
}
