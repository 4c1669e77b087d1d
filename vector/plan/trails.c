#include "vector/plan/trails.h"

#include <stdlib.h>

#include "base/array.h"

// A hub with thousands of spokes must not cost their square.
enum { MAX_CHOICES = 8 };

// In cosines. Of two ways that are equally straight, rounding must not pick the second.
static const float CLEARLY_STRAIGHTER = 0.01f;

static const float PIECE_LENGTH = 1;

// In a turning mesh, one vertex in this many may happen to lie in front of another.
enum { VERTICES_PER_CHANCE = 50 };

struct trail_vertex {
    uint32_t first_end; // of a list through `sibling`
    uint32_t ends_left;
};

struct trail_end {
    uint32_t sibling;
    uint32_t follower; // for an end that a trail enters by: the end that it enters next
    bool used;
    bool opens; // an open trail begins here
};

void trails_free(trails_t *trails)
{
    graph_free(&trails->graph);
    free(trails->steps);
    free(trails->vertices);
    free(trails->ends);
    *trails = (trails_t){ 0 };
}

static point_t heading_from(const trails_t *trails, const display_list_t *list, uint32_t end)
{
    const segment_t *segment = &list->segments[trails->graph.edges[end / 2].segment];
    return point_direction(end % 2 ? segment->to : segment->from,
                           end % 2 ? segment->from : segment->to);
}

// The unused end at a vertex that best carries on from the edge entered by `came_by`.
static uint32_t straightest_end(trails_t *trails, const display_list_t *list, uint32_t vertex,
                                uint32_t came_by)
{
    const bool has_choice = came_by != GRAPH_NONE && trails->vertices[vertex].ends_left > 1;
    const point_t heading = has_choice ? heading_from(trails, list, came_by) : (point_t){ 0 };
    uint32_t *link = &trails->vertices[vertex].first_end, best = GRAPH_NONE;
    float best_cosine = -INFINITY;
    for (int choices = 0; *link != GRAPH_NONE && choices < MAX_CHOICES;) {
        const uint32_t end = *link;
        if (trails->ends[end].used) {
            *link = trails->ends[end].sibling;
            continue;
        }
        if (!has_choice) {
            return end;
        }
        const float cosine = point_dot(heading, heading_from(trails, list, end));
        if (cosine > best_cosine + CLEARLY_STRAIGHTER) {
            best_cosine = cosine;
            best = end;
        }
        link = &trails->ends[end].sibling;
        choices++;
    }
    return best;
}

// Walks unused edges from a vertex until none leads on, and splices them in at `link`.
static void walk(trails_t *trails, const display_list_t *list, uint32_t vertex, uint32_t came_by,
                 uint32_t *link)
{
    const uint32_t rest = *link;
    while (trails->vertices[vertex].ends_left > 0) {
        came_by = straightest_end(trails, list, vertex, came_by);
        trails->ends[came_by].used = trails->ends[came_by ^ 1].used = true;
        trails->vertices[vertex].ends_left--;
        vertex = graph_vertex(&trails->graph, came_by ^ 1);
        trails->vertices[vertex].ends_left--;
        *link = came_by;
        link = &trails->ends[came_by].follower;
    }
    *link = rest;
}

// Writes out a trail, taking in the closed loops that touch it. Every vertex must be even by now.
static void write_trail(trails_t *trails, const display_list_t *list, uint32_t first)
{
    const graph_t *graph = &trails->graph;
    for (uint32_t end = first; end != GRAPH_NONE; end = trails->ends[end].follower) {
        const edge_t *edge = &graph->edges[end / 2];
        trails->steps[trails->count++] =
            (step_t){ edge->segment, end % 2 == 1, end == first, edge->doubled };
        walk(trails, list, graph_vertex(graph, end ^ 1), end, &trails->ends[end].follower);
    }
}

static void link_ends(trails_t *trails)
{
    for (size_t v = 0; v < trails->graph.vertex_count; v++) {
        trails->vertices[v] = (trail_vertex_t){ .first_end = GRAPH_NONE };
    }
    for (uint32_t end = 2 * (uint32_t)trails->graph.edge_count; end-- > 0;) {
        trail_vertex_t *vertex = &trails->vertices[graph_vertex(&trails->graph, end)];
        trails->ends[end] = (trail_end_t){ .sibling = vertex->first_end };
        vertex->first_end = end;
        vertex->ends_left++;
    }
}

// Hierholzer's method: open trails run between odd vertices, and what is left is closed loops.
static bool follow_graph(trails_t *trails, const display_list_t *list)
{
    const graph_t *graph = &trails->graph;
    if (!ARRAY_RESERVE(trails->vertices, trails->vertex_capacity, graph->vertex_count) ||
        !ARRAY_RESERVE(trails->ends, trails->end_capacity, 2 * graph->edge_count)) {
        return false;
    }
    link_ends(trails);
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        if (trails->vertices[v].ends_left % 2 == 1) {
            uint32_t first = GRAPH_NONE;
            walk(trails, list, v, GRAPH_NONE, &first);
            trails->ends[first].opens = true;
        }
    }
    for (uint32_t end = 0; end < 2 * graph->edge_count; end++) {
        if (trails->ends[end].opens) {
            write_trail(trails, list, end);
        }
    }
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        uint32_t first = GRAPH_NONE;
        walk(trails, list, v, GRAPH_NONE, &first);
        write_trail(trails, list, first);
    }
    return true;
}

static void follow_author(trails_t *trails)
{
    const edge_t *edges = trails->graph.edges;
    for (uint32_t i = 0; i < trails->graph.edge_count; i++) {
        const bool starts = i == 0 || edges[i].vertex[0] != edges[i - 1].vertex[1];
        trails->steps[trails->count++] = (step_t){ .segment = i, .starts = starts };
    }
}

static void chop(trails_t *trails, const display_list_t *list)
{
    float length = 0;
    for (size_t i = 0; i < trails->count; i++) {
        step_t *step = &trails->steps[i];
        const segment_t *segment = &list->segments[step->segment];
        step->starts |= length >= PIECE_LENGTH;
        length = (step->starts ? 0 : length) + point_distance(segment->from, segment->to);
    }
}

// Keeps the steps if they suit the new graph, cutting them where vertices had met only by chance.
static bool keep_steps(trails_t *trails, trail_style_t style)
{
    const graph_t *graph = &trails->graph;
    const size_t slack = trails->vertex_count / VERTICES_PER_CHANCE;
    if (style.reorder != trails->style.reorder || style.retrace != trails->style.retrace ||
        style.chop != trails->style.chop || graph->edge_count != trails->segment_count ||
        graph->vertex_count + slack < trails->vertex_count) {
        return false;
    }
    for (size_t i = 1; i < trails->count && trails->cuts <= slack; i++) {
        const step_t before = trails->steps[i - 1];
        step_t *step = &trails->steps[i];
        if (!step->starts && graph->edges[before.segment].vertex[!before.reversed] !=
                                 graph->edges[step->segment].vertex[step->reversed]) {
            step->starts = true;
            trails->cuts++;
        }
    }
    return trails->cuts <= slack;
}

bool trails_find(trails_t *trails, const display_list_t *list, trail_style_t style)
{
    graph_t *graph = &trails->graph;
    if (!graph_build(graph, list)) {
        return false;
    }
    trails->unchanged = keep_steps(trails, style);
    if (trails->unchanged) {
        return true;
    }
    trails->count = trails->segment_count = trails->cuts = 0;
    if ((style.retrace && !graph_add_retraces(graph, list)) ||
        !ARRAY_RESERVE(trails->steps, trails->capacity, graph->edge_count)) {
        return false;
    }
    if (!style.reorder) {
        follow_author(trails);
    } else if (!follow_graph(trails, list)) {
        return false;
    }
    if (style.chop) {
        chop(trails, list);
    }
    trails->style = style;
    trails->segment_count = list->count;
    trails->vertex_count = graph->vertex_count;
    return true;
}
