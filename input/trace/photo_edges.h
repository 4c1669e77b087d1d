// photo_edges.h: links a photograph's edges into long lines, and keeps the few that matter most.
#pragma once

#include "input/trace/edgels.h"
#include "input/trace/paths.h"

// It starts zeroed, and keeps its memory from one picture to the next.
typedef struct {
    edgels_t edgels;
    uint32_t *links; // the edgels of each chain in turn
    size_t link_count, link_capacity;
    struct chain *chains;
    size_t chain_count, chain_capacity;
    uint8_t *was_drawn; // for each pixel
    size_t was_drawn_count, was_drawn_capacity;
} photo_edges_t;

void photo_edges_free(photo_edges_t *edges);

// The raster should be a few hundred pixels wide, and blurred a little. If it `follows` the last
// one, edges that were drawn then are preferred. Returns false if memory runs out.
bool photo_edges_find(photo_edges_t *edges, const raster_t *raster, bool follows, paths_t *paths);
