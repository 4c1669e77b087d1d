// rings.h: finds sets of four bright rings in a photograph that could be the pattern's corners.
#pragma once

#include "vector/measure/pattern.h"
#include "vector/measure/photo.h"

enum { MAX_RING_SETS = 6 };

typedef struct {
    // In pixels, in order round their edge. The clearest set comes first.
    point_t sets[MAX_RING_SETS][RING_COUNT];
    size_t set_count;
    size_t clear_rings; // how many stand out about as well as the clearest, and are of its size
} ring_sets_t;

// It sees patterns that span a ninth of the photograph's longer side or more. Returns false if
// memory runs out.
bool rings_find(ring_sets_t *found, const photo_t *photo);
