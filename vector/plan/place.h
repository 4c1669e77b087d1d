// place.h: the planner's first stage, which keeps only what can be seen.
#pragma once

#include "vector/display_list.h"

// Cuts a segment down to what can be seen of it, and returns false if that is nothing.
bool place_segment(segment_t *segment);

// Whether a placed segment may have been cut by the edge of the screen.
bool place_reaches_edge(const segment_t *segment);

// Fills `placed` with the lit, finite parts of `list` that lie on the screen, with colours brought
// within 0..1. Returns false if memory runs out.
bool place_segments(display_list_t *placed, const display_list_t *list);

// Whether a segment of a placed list ends on or is met by one that is at least this long. As in the
// next function, only near neighbours in the list are compared.
bool place_meets_longer(const display_list_t *placed, size_t index, float length);

// Copies a placed list to `split`, cutting each line where another one meets it, as in a T or an X,
// so that the beam can pass from one to the other. Only near neighbours in the list are compared:
// they are the parts of one letter or object. Returns false if memory runs out.
bool place_split_meetings(display_list_t *split, const display_list_t *placed);
