// tracks.h: follows the visible pieces of an outline into long, smooth runs. A mesh's silhouette is
// many short chains that overlap like shingles, so this goes by the picture and not by the mesh: it
// steps across small gaps, and takes lines that run together as one.
#pragma once

#include "input/model/line_grid.h"

#define NO_TRACK UINT32_MAX

// Lines that are nearer than this on the screen are one line.
#define TRACK_HALF_WIDTH 0.002f

// The widest gap that a track steps across.
#define TRACK_REACH (GRID_CELL_WIDTH / 2)

typedef struct {
    uint32_t first, count; // of the points; there are two or more
    float length;
    bool is_crumb; // nothing counts as touching it. The shortest start so
} track_t;

// What the tracks have made of a piece.
typedef struct {
    uint64_t parts_left;
    uint32_t track;
} piece_use_t;

// A zeroed one is empty. It keeps its memory from one view to the next.
typedef struct {
    track_t *items;
    size_t count, capacity;
    point_t *points;
    size_t point_count, point_capacity;
    piece_use_t *uses;
    size_t use_capacity;
} tracks_t;

// A closed track ends with its first point. False if memory runs out.
bool tracks_follow(tracks_t *tracks, line_grid_t *grid);

// The nearest other track within a distance of a point, crumbs apart, or else NO_TRACK.
uint32_t tracks_nearest(const tracks_t *tracks, line_grid_t *grid, point_t at, float within,
                        uint32_t own);

void tracks_free(tracks_t *tracks);
