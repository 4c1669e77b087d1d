// solid_view.h: what a camera sees of a solid, with the hidden lines removed.
#pragma once

#include "input/model/camera.h"
#include "input/model/hide.h"
#include "input/model/outline.h"
#include "input/reduce.h"

// The memory that drawing needs. It belongs to whoever draws, and serves any number of models, one
// after another. A zeroed one is ready.
typedef struct {
    vertex_t *seen; // each vertex, as projected
    int8_t
        *facings; // of each triangle: 1 or -1 by the way that it goes round, or 0 if it is edge on
    size_t seen_capacity, facing_capacity;
    line_grid_t grid;
    hider_t hider;
    outline_t outline;
    display_list_t list; // the latest view
    reducer_t reducer;
} model_scratch_t;

void model_scratch_free(model_scratch_t *scratch);

typedef struct {
    bool has_every_edge; // otherwise the outline alone
    size_t most_steps;   // see line_grid_t. A view that needs more is left unfinished
} solid_view_t;

// Draws scratch->list anew. If memory runs out, that has overflowed.
void solid_draw(const solid_t *solid, const solid_view_t *view, const camera_t *camera,
                model_scratch_t *scratch);
