// surroundings.h: the hatching and stipple in and round each part of the screen. A zeroed one has
// none.
#pragma once

#include "vector/plan/rank/chains.h"
#include "vector/plan/rank/spacing.h"

typedef struct {
    uint32_t counts[SPACING_CELLS];
    float sizes[SPACING_CELLS]; // their sum
} surroundings_t;

void surroundings_add(surroundings_t *surroundings, const chain_t *texture);

// Whether chains of this size would not stand out from the texture round a place.
bool surroundings_are_like(const surroundings_t *surroundings, point_t at, float size);
