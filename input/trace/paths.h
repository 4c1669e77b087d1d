// paths.h: the curves that were found in a raster, as points about a pixel apart, with y down.
// A zeroed set is empty.
#pragma once

#include "input/trace/raster.h"

typedef struct {
    point_t at;
    rgba_t ink; // multiplied by its opacity
} path_point_t;

typedef enum {
    PATH_OPEN,
    PATH_CLOSED,
    PATH_EXACT, // its points are the corners themselves; with only one, it is a dot
} path_kind_t;

typedef struct {
    path_kind_t kind;
    size_t first, count;
    point_t ends[2]; // of an open one, roughly. Paths that meet have the very same point here
    float noise_px;  // how far its points may stray from the true curve
    float waver_px;  // the same, over a long stretch
    float blunt_px;  // how much of a sharp corner or of a junction may have been rounded off
} path_t;

typedef struct {
    path_point_t *points;
    size_t point_count, point_capacity;
    path_t *paths;
    size_t count, capacity;
    size_t next_first; // where the path that is being made starts
    bool failed;       // memory ran out
} paths_t;

void paths_free(paths_t *paths);
void paths_clear(paths_t *paths);

void paths_add_point(paths_t *paths, point_t at, rgba_t ink);

// Makes a path of the points that were added since the last one, if there are any. It sets the
// path's `first` and `count`.
void paths_finish(paths_t *paths, path_t path);

// Evens out the points that were added since the last path. An open one's ends stay.
void paths_smooth(paths_t *paths, int passes, bool is_closed);
