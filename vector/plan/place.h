// place.h: the planner's first stage, which keeps only what can be seen.
#pragma once

#include "vector/display_list.h"

// Fills `placed` with the lit, finite parts of `list` that lie on the screen, with colours brought
// within 0..1. Returns false if memory runs out.
bool place_segments(display_list_t *placed, const display_list_t *list);

// Copies a placed list to `split`, cutting each line where another one meets it, as in a T or an X,
// so that the beam can pass from one to the other. Only near neighbours in the list are compared:
// they are the parts of one letter or object. Returns false if memory runs out.
bool place_split_meetings(display_list_t *split, const display_list_t *placed);
