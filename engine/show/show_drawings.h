// show_drawings.h: a show's drawings and texts, loaded before it starts and kept up to date while
// it runs.
#pragma once

#include <stdatomic.h>

#include "base/file_watch.h"
#include "engine/show/file/line_errors.h"
#include "engine/show/file/show.h"
#include "engine/sources/source.h"
#include "input/drawing.h"

typedef struct {
    const rig_t *rig;
    bool live;
    reporter_t news, routine;
    const atomic_bool *quit; // once it is set, loading may stop with an error; may be NULL
} drawings_desc_t;

// A zeroed one may be freed. A loaded one may not move.
typedef struct {
    const show_t *show;
    drawings_desc_t desc;

    // These go by the layers' indices.
    file_watch_t *files; // its owner may start and stop it
    drawing_t *texts[SHOW_MAX_LAYERS];
    atomic_bool broken[SHOW_MAX_LAYERS]; // a file is, from a save that fails until one that loads

    model_scratch_t scratch; // the beam thread's
} show_drawings_t;

// Loads each file once, however many layers name it and however they spell its path.
void show_drawings_load(show_drawings_t *drawings, const show_t *show, const drawings_desc_t *desc,
                        line_errors_t *errors);
void show_drawings_free(show_drawings_t *drawings);

// NULL unless the layer is a file or a text.
const drawing_t *show_drawings_get(const show_drawings_t *drawings, size_t layer);

// Zeroed unless the layer is a film that has loaded.
film_facts_t show_drawings_film(const show_drawings_t *drawings, size_t layer);

// The rest are for the beam thread, and never wait.

// Moves every layer on to its file's newest version, so that the older ones can be freed.
void show_drawings_update(show_drawings_t *drawings);

bool show_drawings_draw(show_drawings_t *drawings, size_t layer, double time_s, picture_t *picture,
                        problem_t *problem);
