#include "vector/plan/graph.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

struct graph_slot {
    uint32_t key; // 0 if the slot is empty
    uint32_t rank, settled_for;
    uint32_t vertex;
};

void graph_free(graph_t *graph)
{
    free(graph->edges);
    free(graph->slots);
    *graph = (graph_t){ 0 };
}

// 15 bits for each coordinate, which is within -1..1, and two for the priority.
static uint32_t place_key(point_t p, priority_t priority)
{
    const uint32_t x = (uint32_t)((p.x + 1) / WELD_DISTANCE + 1.5f);
    const uint32_t y = (uint32_t)((p.y + 1) / WELD_DISTANCE + 1.5f);
    return (uint32_t)(priority - PRIORITY_SCENERY) << 30 | x << 15 | y;
}

static bool is_same_place(graph_slot_t a, graph_slot_t b)
{
    return a.key == b.key && a.rank == b.rank && a.settled_for == b.settled_for;
}

static inline uint32_t weld(graph_t *graph, size_t slot_count, graph_slot_t place)
{
    const uint64_t scrambled =
        (place.key + ((uint64_t)place.rank << 32)) * UINT64_C(0x9E3779B97F4A7C15);
    size_t at = (size_t)((scrambled >> 32) * slot_count >> 32);
    while (graph->slots[at].key != 0 && !is_same_place(graph->slots[at], place)) {
        at = at + 1 == slot_count ? 0 : at + 1;
    }
    if (graph->slots[at].key == 0) {
        graph->slots[at] = place;
        graph->slots[at].vertex = (uint32_t)graph->vertex_count;
        graph->vertex_count++;
    }
    return graph->slots[at].vertex;
}

bool graph_build(graph_t *graph, const display_list_t *list, weld_rules_t rules)
{
    const size_t slot_count = 3 * list->count + 1;
    if (!ARRAY_RESERVE(graph->edges, graph->edge_capacity, list->count) ||
        !ARRAY_RESERVE(graph->slots, graph->slot_capacity, slot_count)) {
        return false;
    }
    memset(graph->slots, 0, slot_count * sizeof *graph->slots);
    graph->vertex_count = 0;
    graph->edge_count = list->count;
    for (uint32_t i = 0; i < list->count; i++) {
        const segment_t *segment = &list->segments[i];
        const priority_t priority = segment->pen.priority;
        graph_edge_t edge = { .segment = i };
        if (point_equal(segment->from, segment->to)) {
            edge.vertex[0] = edge.vertex[1] = (uint32_t)graph->vertex_count;
            graph->vertex_count++;
        } else {
            graph_slot_t place = { .key = place_key(segment->from, priority),
                                   .rank = rules.ranks ? rules.ranks[i] : 0,
                                   .settled_for = rules.pasts ? rules.pasts[i].settled_for : 0 };
            edge.vertex[0] = weld(graph, slot_count, place);
            place.key = place_key(segment->to, priority);
            edge.vertex[1] = weld(graph, slot_count, place);
        }
        graph->edges[i] = edge;
    }
    return true;
}

// A figure can be drawn in one go if at most two of its vertices have an odd number of edges. So we
// take a spanning tree, double those of its edges that make every vertex even, and then spare the
// longest chain of them, whose ends become the ends of the stroke.
typedef struct {
    uint32_t leader;     // union-find: leads to the vertex that stands for the figure
    uint32_t tree_edges; // how many are still attached
    uint32_t tree_ends;  // the XOR of their ends here: with one edge left, the way to the root
    bool odd, paired;
    float reach;  // the length of the longest doubled chain that hangs from here,
    uint32_t tip; // and its far end
    struct {
        float length;
        uint32_t apex, tips[2];
    } longest; // of the whole figure, kept at its leader
} tree_node_t;

// Of two chains that are equally long, rounding must not pick now one and now the other.
static const float CLEARLY_LONGER = 1.001f;

static uint32_t figure_of(tree_node_t *nodes, uint32_t vertex)
{
    while (nodes[vertex].leader != vertex) {
        nodes[vertex].leader = nodes[nodes[vertex].leader].leader;
        vertex = nodes[vertex].leader;
    }
    return vertex;
}

static void offer_to_tree(tree_node_t *nodes, const graph_t *graph, uint32_t edge)
{
    const uint32_t *vertex = graph->edges[edge].vertex;
    const uint32_t a = figure_of(nodes, vertex[0]), b = figure_of(nodes, vertex[1]);
    if (a == b) {
        return;
    }
    nodes[b].leader = a;
    for (uint32_t side = 0; side < 2; side++) {
        nodes[vertex[side]].tree_edges++;
        nodes[vertex[side]].tree_ends ^= 2 * edge + side;
    }
}

// Edges between two odd vertices go in first, since doubling one of them mends both.
static void grow_trees(tree_node_t *nodes, const graph_t *graph)
{
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        nodes[v].leader = nodes[v].tip = v;
    }
    for (uint32_t end = 0; end < 2 * graph->edge_count; end++) {
        nodes[graph_vertex(graph, end)].odd ^= true;
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        tree_node_t *a = &nodes[graph->edges[e].vertex[0]], *b = &nodes[graph->edges[e].vertex[1]];
        if (a != b && a->odd && b->odd && !a->paired && !b->paired) {
            a->paired = b->paired = true;
            offer_to_tree(nodes, graph, e);
        }
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        offer_to_tree(nodes, graph, e);
    }
}

// Takes a leaf off its tree, doubling its edge if it is odd. Returns the vertex that it hung from.
static uint32_t remove_leaf(tree_node_t *nodes, graph_t *graph, const display_list_t *list,
                            uint32_t vertex)
{
    tree_node_t *leaf = &nodes[vertex];
    const uint32_t end = leaf->tree_ends, stem = graph_vertex(graph, end ^ 1);
    tree_node_t *parent = &nodes[stem], *figure = &nodes[figure_of(nodes, stem)];
    leaf->tree_edges = 0;
    parent->tree_edges--;
    parent->tree_ends ^= end ^ 1;
    if (!leaf->odd) {
        return stem;
    }
    graph->edges[end / 2].doubled = true;
    parent->odd ^= true;
    const segment_t *segment = &list->segments[end / 2];
    const float reach = leaf->reach + point_distance(segment->from, segment->to);
    if (reach + parent->reach > CLEARLY_LONGER * figure->longest.length) {
        figure->longest.length = reach + parent->reach;
        figure->longest.apex = stem;
        figure->longest.tips[0] = leaf->tip;
        figure->longest.tips[1] = parent->tip;
    }
    if (reach > CLEARLY_LONGER * parent->reach) {
        parent->reach = reach;
        parent->tip = leaf->tip;
    }
    return stem;
}

static void spare_chain(const tree_node_t *nodes, graph_t *graph, uint32_t tip, uint32_t apex)
{
    while (tip != apex) {
        const uint32_t end = nodes[tip].tree_ends;
        graph->edges[end / 2].doubled = false;
        tip = graph_vertex(graph, end ^ 1);
    }
}

bool graph_add_retraces(graph_t *graph, const display_list_t *list)
{
    tree_node_t *nodes = calloc(graph->vertex_count + 1, sizeof *nodes);
    if (!nodes || !ARRAY_RESERVE(graph->edges, graph->edge_capacity, 2 * list->count)) {
        free(nodes);
        return false;
    }
    grow_trees(nodes, graph);
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        for (uint32_t leaf = v; nodes[leaf].tree_edges == 1;) {
            leaf = remove_leaf(nodes, graph, list, leaf);
        }
    }
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        spare_chain(nodes, graph, nodes[v].longest.tips[0], nodes[v].longest.apex);
        spare_chain(nodes, graph, nodes[v].longest.tips[1], nodes[v].longest.apex);
    }
    for (size_t e = 0; e < list->count; e++) {
        if (graph->edges[e].doubled) {
            graph->edges[graph->edge_count++] = graph->edges[e];
        }
    }
    free(nodes);
    return true;
}
