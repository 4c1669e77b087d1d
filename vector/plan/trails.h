// trails.h: joins segments, end to end, into as few trails as they allow.
#pragma once

#include "vector/plan/graph.h"

// One segment of a trail.
typedef struct {
    uint32_t segment;
    bool reversed;
    bool starts;  // it is the first of its trail
    bool doubled; // it is drawn twice, so each pass gets half of its light
} step_t;

typedef struct {
    bool reorder; // false joins only what the author drew in one go
    bool retrace; // goes over lines again so that each connected figure is one trail
    bool chop;    // cuts long trails into pieces that can be dropped one by one
} trail_style_t;

typedef struct trail_vertex trail_vertex_t;
typedef struct trail_end trail_end_t;

// A zeroed one is empty.
typedef struct {
    step_t *steps;
    size_t count, capacity;
    bool unchanged; // the steps are those of the list before, but for a few cuts

    trail_style_t style;
    size_t segment_count, vertex_count; // of the list that the steps were made for
    size_t cuts;                        // made since
    graph_t graph;
    trail_vertex_t *vertices;
    trail_end_t *ends;
    size_t vertex_capacity, end_capacity;
} trails_t;

void trails_free(trails_t *trails);

// Finds the trails of a placed list. If the list is the last one with its points moved, such as a
// turning mesh, the trails stay as they are. Returns false if memory runs out.
bool trails_find(trails_t *trails, const display_list_t *list, trail_style_t style);
