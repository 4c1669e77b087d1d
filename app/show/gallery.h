// gallery.h: a show's drawings and texts, loaded before it starts and kept up to date while it
// runs.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "app/show/show.h"
#include "input/file_stamp.h"

typedef struct {
    source_t source; // the last version that loaded; zeroed for a game
    file_stamp_t tried, seen;
} hanging_t;

// A zeroed gallery may be freed. A loaded one may not move.
typedef struct {
    // Set before loading.
    const show_t *show;
    const rig_t *rig;
    bool live;
    reporter_t news, routine;

    source_context_t context;
    hanging_t hangings[SHOW_MAX_ITEMS]; // by item
    atomic_bool broken[SHOW_MAX_ITEMS];
    pthread_mutex_t lock; // held while a source draws or is replaced
    pthread_t thread;
    atomic_bool watching;
} gallery_t;

void gallery_load(gallery_t *gallery, mistakes_t *mistakes);
void gallery_free(gallery_t *gallery);

// Reloads each file whose change was noticed by the call before, so that a save has time to finish.
// One that fails is marked as broken until it is mended.
void gallery_refresh(gallery_t *gallery);

// Starts or stops a thread that does so several times a second.
bool gallery_start_watching(gallery_t *gallery, problem_t *problem);
void gallery_stop_watching(gallery_t *gallery);

bool gallery_draw(gallery_t *gallery, size_t item, double time_s, picture_t *picture,
                  problem_t *problem);
