// place.h: the planner's first stage, which keeps only what can be seen.
#pragma once

#include "vector/display_list.h"

// Fills `placed` with the lit, finite parts of `list` that lie on the screen, with colours brought
// within 0..1. Returns false if memory runs out.
bool place_segments(display_list_t *placed, const display_list_t *list);
