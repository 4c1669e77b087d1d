// graph.h: a display list as a graph, in which segments that share an end share a vertex.
#pragma once

#include <stdint.h>

#include "vector/plan/history.h"

#define GRAPH_NONE UINT32_MAX

// Ends closer than about this are the same place.
#define WELD_DISTANCE (1.0f / 8192)

// Edge e has the ends 2e, at its segment's `from`, and 2e + 1. So end ^ 1 is the other end.
typedef struct {
    uint32_t segment;
    uint32_t vertex[2];
    bool doubled; // another edge has the same segment
} graph_edge_t;

typedef struct graph_slot graph_slot_t;

// A zeroed graph is empty.
typedef struct {
    graph_edge_t *edges;
    size_t edge_count, edge_capacity, vertex_count;
    graph_slot_t *slots;
    size_t slot_capacity;
} graph_t;

// What keeps segments apart although their ends meet. Each has an entry for every segment, or is
// NULL.
typedef struct {
    const segment_past_t *pasts; // one that has settled joins only those that settled with it
    const uint32_t *ranks;       // only equals join
} weld_rules_t;

void graph_free(graph_t *graph);

// Makes edge i from segment i. A dot joins nothing, and neither do segments of different priority.
// This and the next return false if memory runs out.
bool graph_build(graph_t *graph, const display_list_t *list, weld_rules_t rules);

// Doubles edges until each connected figure can be drawn without lifting the beam.
bool graph_add_retraces(graph_t *graph, const display_list_t *list);

static inline uint32_t graph_vertex(const graph_t *graph, uint32_t end)
{
    return graph->edges[end / 2].vertex[end % 2];
}
