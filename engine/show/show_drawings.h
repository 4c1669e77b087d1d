// show_drawings.h: a show's drawings and texts, loaded before it starts and kept up to date while
// it runs.
#pragma once

#include <stdatomic.h>

#include "base/file_watch.h"
#include "engine/show/file/show_file.h"
#include "engine/sources/source.h"
#include "input/drawing.h"

// A zeroed one may be freed. A loaded one may not move.
typedef struct {
    // Set before loading.
    const show_t *show;
    const rig_t *rig;
    bool live;
    reporter_t news, routine;

    // These go by the items' indices.
    file_watch_t *files; // its owner may start and stop it
    drawing_t *texts[SHOW_MAX_ITEMS];
    atomic_bool broken[SHOW_MAX_ITEMS]; // a file is, from a save that fails until one that loads

    model_scratch_t scratch; // the beam thread's
} show_drawings_t;

// Loads each file once, however many items name it and however they spell its path.
void show_drawings_load(show_drawings_t *drawings, line_errors_t *errors);
void show_drawings_free(show_drawings_t *drawings);

// Zeroed unless the item is a film that has loaded.
film_facts_t show_drawings_film(const show_drawings_t *drawings, size_t item);

// The rest are for the beam thread, and never wait.

// Moves every item on to its file's newest version, so that the older ones can be freed.
void show_drawings_update(show_drawings_t *drawings);

bool show_drawings_draw(show_drawings_t *drawings, size_t item, double time_s, picture_t *picture,
                        problem_t *problem);
