// show_drawings.h: a show's drawings and texts, loaded before it starts and kept up to date while
// it runs.
#pragma once

#include <stdatomic.h>

#include "base/file_stamp.h"
#include "base/thread.h"
#include "engine/show/show_file.h"

// A text, or one version of a file, which all the items that name that file share.
typedef struct {
    source_t source;
    const char *path; // as the first of them spelled it; NULL for a text
    file_stamp_t stamp;
    size_t users;
} loaded_t;

typedef struct {
    loaded_t *loaded; // the last version that loaded; NULL for a game
    // Each item follows its own path, since two links to one file may part.
    file_stamp_t tried, seen;
    bool settled; // the last two looks found the same
    bool due;     // `seen` is to be loaded in this pass
} drawing_item_t;

// A zeroed drawings may be freed. A loaded one may not move.
typedef struct {
    // Set before loading.
    const show_t *show;
    const rig_t *rig;
    bool live;
    reporter_t news, routine;

    source_context_t context;
    drawing_item_t items[SHOW_MAX_ITEMS];
    atomic_bool broken[SHOW_MAX_ITEMS];
    mutex_t lock; // held while a source draws or is replaced
    pthread_t thread;
    atomic_bool watching;
} show_drawings_t;

// Loads each file once, however many items name it and however they spell its path.
void show_drawings_load(show_drawings_t *drawings, line_errors_t *errors);
void show_drawings_free(show_drawings_t *drawings);

// Reloads each file whose change was noticed by the call before, so that a save has time to finish.
// One that fails is marked as broken until it is mended.
void show_drawings_refresh(show_drawings_t *drawings);

// Starts or stops a thread that does so several times a second.
bool show_drawings_start_watching(show_drawings_t *drawings, problem_t *problem);
void show_drawings_stop_watching(show_drawings_t *drawings);

bool show_drawings_draw(show_drawings_t *drawings, size_t item, double time_s, picture_t *picture,
                        problem_t *problem);
