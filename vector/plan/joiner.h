// joiner.h: joins segments, end to end, into as few strokes as they allow.
#pragma once

#include "vector/plan/graph.h"

// One segment of a stroke.
typedef struct {
    uint32_t segment;
    bool reversed;
    bool starts;  // it is the first of its stroke
    bool doubled; // it is drawn twice, so each pass gets half of its light
} joined_segment_t;

typedef struct {
    bool reorder; // false joins only what the author drew in one go
    bool retrace; // goes over lines again so that each connected figure is one stroke
} join_style_t;

typedef struct joiner_vertex joiner_vertex_t;
typedef struct joiner_end joiner_end_t;

// A zeroed one is empty.
typedef struct {
    joined_segment_t *joined; // stroke after stroke
    size_t count, capacity;

    join_style_t style;
    size_t segment_count, vertex_count; // of the list that the joins were made for
    size_t cuts;                        // made since
    graph_t graph;
    joiner_vertex_t *vertices;
    joiner_end_t *ends;
    size_t vertex_capacity, end_capacity;
} joiner_t;

void joiner_free(joiner_t *joiner);

// Finds the strokes of a placed list. If the list is the last one with its points moved, such as a
// turning mesh, the strokes stay as they are. Returns false if
// memory runs out.
bool joiner_join(joiner_t *joiner, const display_list_t *list, weld_rules_t rules,
                 join_style_t style);
