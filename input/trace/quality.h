// quality.h: how far a picture's pixels can be trusted. Levels are as rgba_gap measures them.
#pragma once

#include <stdbool.h>

typedef struct {
    int noise;     // the usual difference between neighbours
    int dither;    // the same where colours are dithered, if that is a large part; otherwise 0
    int ringing;   // the height of the ripples that compression leaves beside an edge
    float edge_px; // how wide the sharper edges are, from 1
    bool has_edges;
    bool is_aliased; // nearly every edge is a single step
} quality_t;
