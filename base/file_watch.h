// file_watch.h: keeps loaded files up to date for a real-time reader. A thread of its own loads
// each file again when it has been saved, and frees the old versions. Paths that lead to one file
// and have the same ending share one load of it, if their options allow.
#pragma once

#include <stddef.h>

#include "base/report.h"

// A load may outlast the watch's owner, so it may use nothing but its arguments.
typedef struct {
    // Returns the file's content, or NULL with the problem set.
    void *(*load)(const char *path, const void *options, problem_t *problem);
    void (*free)(void *content);
    size_t options_bytes;
    // Whether one load serves both. NULL if it always does.
    bool (*can_share)(const void *options, const void *other_options);
} file_loader_t;

typedef struct {
    size_t file;
    const char *path;
    const void *content;      // NULL if it did not load, in which case the last good version stays
    const problem_t *problem; // why not
    bool is_shared;           // this version has just been announced for another of the files
} file_change_t;

typedef struct {
    const file_loader_t *loader; // static
    size_t file_count;           // files are numbered from 0, and numbers may be left unused

    // Hears of each finished save, on the watch's thread. It may not call the watch.
    void (*on_change)(void *context, const file_change_t *change);
    void *context;
} file_watch_desc_t;

typedef struct file_watch file_watch_t;

// NULL on failure.
file_watch_t *file_watch_open(const file_watch_desc_t *desc, problem_t *problem);

// Loads a file for the first time, before the thread is started. It copies `path` and `options`.
// A shared load has the options of the first file that needs it.
bool file_watch_add(file_watch_t *watch, size_t file, const char *path, const void *options,
                    bool *is_shared, problem_t *problem);

// Starts the thread, which looks at the files several times a second. Only once for each watch.
bool file_watch_start(file_watch_t *watch, problem_t *problem);

// One such look, on the calling thread, for a watch that is not started.
void file_watch_look(file_watch_t *watch);

// These two are for one reader, and never wait, free or touch the disk. The first moves a file on
// to its newest version, and returns whether there was one. The second gives the version that the
// reader has moved to, which lasts until it moves again; NULL if there is none.
bool file_watch_update(file_watch_t *watch, size_t file);
void *file_watch_content(const file_watch_t *watch, size_t file);

// `on_change` is not called after either of these, and neither waits for a load that is under way.
// Closing also gives up the contents. Both accept NULL.
void file_watch_stop(file_watch_t *watch);
void file_watch_close(file_watch_t *watch);
