// outline.h: draws the visible pieces of silhouettes and creases as few strokes. Short loose ends
// come and go as a model turns, so they fade with their length, and the shortest are left out.
#pragma once

#include "input/model/tracks.h"
#include "vector/box.h"
#include "vector/display_list.h"

// A track has two: its first point, and its last.
typedef struct {
    uint32_t partner;   // the end of another track at which the stroke goes on, or NO_TRACK
    uint32_t touched;   // the track that it touches, or NO_TRACK
    uint32_t branch;    // for a loose end: the nearest end that touches its track, or NO_TRACK
    uint32_t to_branch; // how many points lie before that place
    float tail_length;  // and how far it is
    bool is_drawn;      // its track is
} track_end_t;

// A zeroed one is ready. It keeps its memory from one view to the next.
typedef struct {
    tracks_t tracks;
    track_end_t *ends;
    uint32_t *links; // of the tracks that touch, as groups.h has them
    box_t *extents;  // of each group, by its leader
    size_t end_capacity, link_capacity, extent_capacity;
} outline_t;

// False if memory runs out.
bool outline_draw(outline_t *outline, line_grid_t *grid, display_list_t *list);

void outline_free(outline_t *outline);
