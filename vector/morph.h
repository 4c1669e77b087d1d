// morph.h: turns one picture into another by moving its lines, so that it needs no dimming.
#pragma once

#include "vector/display_list.h"

// A zeroed one is ready.
typedef struct {
    bool begun;
} morpher_t;

void morpher_free(morpher_t *morpher);

// Begins a new morph.
void morpher_reset(morpher_t *morpher);

// Appends to `out` the picture that lies `share` of the way from `from` to `to`. It is called once
// a refresh, and both pictures may move and change meanwhile. Returns false if memory runs out.
bool morph_lists(morpher_t *morpher, const display_list_t *from, const display_list_t *to,
                 float share, display_list_t *out);
