// overdraw.h: on paper a line that is drawn twice looks the same as one that is drawn once, so
// artwork is full of them: each edge that two shapes share, for a start. A beam would give it twice
// the light and twice the time.
#pragma once

#include "vector/display_list.h"

// Cuts out of each line of a fitted picture what runs along a later one that is at least as bright,
// whichever way they run and wherever their corners are. It does the same for dots. The work is
// bounded, so a picture that is far too heavy for any rig keeps some. Returns false if memory runs
// out.
bool overdraw_remove(display_list_t *list);
