#include "vector/plan/joiner.h"

#include <stdlib.h>

#include "base/array.h"

// A hub with thousands of spokes must not cost their square.
enum { MAX_CHOICES = 8 };

// In cosines. Of two ways that are equally straight, rounding must not pick the second.
static const float CLEARLY_STRAIGHTER = 0.01f;

// In a turning mesh, one vertex in this many may happen to lie in front of another.
enum { VERTICES_PER_CHANCE = 50 };

struct joiner_vertex {
    uint32_t first_end; // of a list through `sibling`
    uint32_t ends_left;
};

struct joiner_end {
    uint32_t sibling;
    uint32_t follower; // for an end that a stroke enters by: the end that it enters next
    bool used;
    bool opens; // an open stroke begins here
};

void joiner_free(joiner_t *joiner)
{
    graph_free(&joiner->graph);
    free(joiner->joined);
    free(joiner->vertices);
    free(joiner->ends);
    *joiner = (joiner_t){ 0 };
}

static point_t heading_from(const joiner_t *joiner, const display_list_t *list, uint32_t end)
{
    const segment_t *segment = &list->segments[joiner->graph.edges[end / 2].segment];
    return point_direction(end % 2 ? segment->to : segment->from,
                           end % 2 ? segment->from : segment->to);
}

// The unused end at a vertex that best carries on from the edge entered by `came_by`.
static uint32_t straightest_end(joiner_t *joiner, const display_list_t *list, uint32_t vertex,
                                uint32_t came_by)
{
    const bool has_choice = came_by != GRAPH_NONE && joiner->vertices[vertex].ends_left > 1;
    const point_t heading = has_choice ? heading_from(joiner, list, came_by) : (point_t){ 0 };
    uint32_t *link = &joiner->vertices[vertex].first_end, best = GRAPH_NONE;
    float best_cosine = -INFINITY;
    for (int choices = 0; *link != GRAPH_NONE && choices < MAX_CHOICES;) {
        const uint32_t end = *link;
        if (joiner->ends[end].used) {
            *link = joiner->ends[end].sibling;
            continue;
        }
        if (!has_choice) {
            return end;
        }
        const float cosine = point_dot(heading, heading_from(joiner, list, end));
        if (cosine > best_cosine + CLEARLY_STRAIGHTER) {
            best_cosine = cosine;
            best = end;
        }
        link = &joiner->ends[end].sibling;
        choices++;
    }
    return best;
}

// Walks unused edges from a vertex until none leads on, and splices them in at `link`.
static void walk(joiner_t *joiner, const display_list_t *list, uint32_t vertex, uint32_t came_by,
                 uint32_t *link)
{
    const uint32_t rest = *link;
    while (joiner->vertices[vertex].ends_left > 0) {
        came_by = straightest_end(joiner, list, vertex, came_by);
        joiner->ends[came_by].used = joiner->ends[came_by ^ 1].used = true;
        joiner->vertices[vertex].ends_left--;
        vertex = graph_vertex(&joiner->graph, came_by ^ 1);
        joiner->vertices[vertex].ends_left--;
        *link = came_by;
        link = &joiner->ends[came_by].follower;
    }
    *link = rest;
}

// Writes out a stroke, taking in the closed loops that touch it. Every vertex must be even by now.
static void write_stroke(joiner_t *joiner, const display_list_t *list, uint32_t first)
{
    const graph_t *graph = &joiner->graph;
    for (uint32_t end = first; end != GRAPH_NONE; end = joiner->ends[end].follower) {
        const graph_edge_t *edge = &graph->edges[end / 2];
        joiner->joined[joiner->count++] =
            (joined_segment_t){ edge->segment, end % 2 == 1, end == first, edge->doubled };
        walk(joiner, list, graph_vertex(graph, end ^ 1), end, &joiner->ends[end].follower);
    }
}

static void link_ends(joiner_t *joiner)
{
    for (size_t v = 0; v < joiner->graph.vertex_count; v++) {
        joiner->vertices[v] = (joiner_vertex_t){ .first_end = GRAPH_NONE };
    }
    for (uint32_t end = 2 * (uint32_t)joiner->graph.edge_count; end-- > 0;) {
        joiner_vertex_t *vertex = &joiner->vertices[graph_vertex(&joiner->graph, end)];
        joiner->ends[end] = (joiner_end_t){ .sibling = vertex->first_end };
        vertex->first_end = end;
        vertex->ends_left++;
    }
}

// Hierholzer's method: open strokes run between odd vertices, and what is left is closed loops.
static bool follow_graph(joiner_t *joiner, const display_list_t *list)
{
    const graph_t *graph = &joiner->graph;
    if (!ARRAY_RESERVE(joiner->vertices, joiner->vertex_capacity, graph->vertex_count) ||
        !ARRAY_RESERVE(joiner->ends, joiner->end_capacity, 2 * graph->edge_count)) {
        return false;
    }
    link_ends(joiner);
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        if (joiner->vertices[v].ends_left % 2 == 1) {
            uint32_t first = GRAPH_NONE;
            walk(joiner, list, v, GRAPH_NONE, &first);
            joiner->ends[first].opens = true;
        }
    }
    for (uint32_t end = 0; end < 2 * graph->edge_count; end++) {
        if (joiner->ends[end].opens) {
            write_stroke(joiner, list, end);
        }
    }
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        uint32_t first = GRAPH_NONE;
        walk(joiner, list, v, GRAPH_NONE, &first);
        write_stroke(joiner, list, first);
    }
    return true;
}

static void follow_author(joiner_t *joiner)
{
    const graph_edge_t *edges = joiner->graph.edges;
    for (uint32_t i = 0; i < joiner->graph.edge_count; i++) {
        const bool starts = i == 0 || edges[i].vertex[0] != edges[i - 1].vertex[1];
        joiner->joined[joiner->count++] = (joined_segment_t){ .segment = i, .starts = starts };
    }
}

// Keeps the joins if they suit the new graph, cutting them where vertices had met only by chance.
// If a settled segment would be cut, the list is not the last one, but only as long.
static bool keep_joins(joiner_t *joiner, const segment_past_t *pasts, join_style_t style)
{
    const graph_t *graph = &joiner->graph;
    const size_t slack = joiner->vertex_count / VERTICES_PER_CHANCE;
    if (style.reorder != joiner->style.reorder || style.retrace != joiner->style.retrace ||
        graph->edge_count != joiner->segment_count ||
        graph->vertex_count + slack < joiner->vertex_count) {
        return false;
    }
    for (size_t i = 1; i < joiner->count && joiner->cuts <= slack; i++) {
        const joined_segment_t before = joiner->joined[i - 1];
        joined_segment_t *part = &joiner->joined[i];
        if (!part->starts && graph->edges[before.segment].vertex[!before.reversed] !=
                                 graph->edges[part->segment].vertex[part->reversed]) {
            if (pasts &&
                (pasts[before.segment].settled_for > 0 || pasts[part->segment].settled_for > 0)) {
                return false;
            }
            part->starts = true;
            joiner->cuts++;
        }
    }
    return joiner->cuts <= slack;
}

bool joiner_join(joiner_t *joiner, const display_list_t *list, weld_rules_t rules,
                 join_style_t style)
{
    graph_t *graph = &joiner->graph;
    if (!graph_build(graph, list, rules)) {
        return false;
    }
    if (keep_joins(joiner, rules.pasts, style)) {
        return true;
    }
    joiner->count = joiner->segment_count = joiner->cuts = 0;
    if (style.retrace && !graph_add_retraces(graph, list)) {
        return false;
    }
    if (!ARRAY_RESERVE(joiner->joined, joiner->capacity, graph->edge_count)) {
        return false;
    }
    if (!style.reorder) {
        follow_author(joiner);
    } else if (!follow_graph(joiner, list)) {
        return false;
    }
    joiner->style = style;
    joiner->segment_count = list->count;
    joiner->vertex_count = graph->vertex_count;
    return true;
}
