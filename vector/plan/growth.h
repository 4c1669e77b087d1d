// growth.h: notices when a crowded picture has outgrown the choice of its lines. One that is drawn
// on or zoomed in keeps each choice that it has made on the way, and ends up unevenly thinned.
#pragma once

#include "vector/display_list.h"

// A zeroed one has seen no crowded picture.
typedef struct {
    float ink;             // of the latest picture
    float chosen_ink;      // of the first from which lines were dropped, or 0
    float resting_ink;     // what the ink has stayed close to,
    size_t resting_frames; // and for how long
} growth_t;

// Notes a frame, which shows `placed`, or the last picture again if that is NULL. `zoom` is as in
// history_t.
void growth_add(growth_t *growth, const display_list_t *placed, float zoom, bool drops_lines);

// Whether the picture has grown a lot and then stopped, so that it is worth choosing afresh.
bool growth_has_ended(const growth_t *growth);
