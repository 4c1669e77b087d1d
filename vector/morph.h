// morph.h: turns one picture into another by moving its lines, so that it needs no dimming.
#pragma once

#include "vector/morph/follower.h"

// How far a morph has got. Each is from 0 to 1.
typedef struct {
    float share;
    float travel; // of the lines, from the one picture to the other
    float drawn;  // of their length
} morph_stage_t;

// A zeroed one is ready.
typedef struct {
    display_list_t pictures[SIDES]; // the lit lines of each, when it last had any
    display_list_t latest;
    pieces_t pieces;
    follower_t follower;
    bool begun;
    morph_stage_t stage, origin, goal; // it goes evenly from `origin` to `goal`
} morpher_t;

void morpher_free(morpher_t *morpher);

// Begins a new morph.
void morpher_reset(morpher_t *morpher);

// Appends to `out` the picture that lies `share` of the way from `from` to `to`. It is called once
// a refresh, and both pictures may move and change meanwhile. They may reach beyond the screen.
// If one is empty, the other is drawn on or off, line by line. Returns false if memory runs out.
bool morph_lists(morpher_t *morpher, const display_list_t *from, const display_list_t *to,
                 float share, display_list_t *out);
