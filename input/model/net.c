// net.c: a line starts where no other runs the same way, and takes the straightest edge on until it
// comes too near one that does.
#include "input/model/net.h"

#include <stdlib.h>

static const float SAME_WAY_COSINE = 0.6f, SHARPEST_TURN_COSINE = 0.6f;

// These are in spacings.
static const float NEAREST = 0.5f, SHORTEST_LINE = 3, MARK_GAP = 0.25f;

// About a second's work.
enum { MAX_STEPS = 100000000 };

#define NO_EDGE UINT32_MAX

// A point of a line that has been chosen.
typedef struct {
    vertex_t at, way;
    uint32_t next; // in the same cell, + 1
} mark_t;

typedef struct {
    solid_t *solid;
    float spacing;
    uint32_t *starts, *edges_at; // the smooth edges at each vertex
    bool *is_tried;              // of each edge
    uint32_t *line;              // the edges of the latest
    size_t line_count;
    int cells_across;
    uint32_t *cells; // the first mark in each, + 1
    mark_t *marks;
    size_t mark_count, mark_capacity, steps;
} netter_t;

static vertex_t edge_span(const solid_t *solid, const solid_edge_t *edge)
{
    return vertex_sub(solid->vertices[edge->to], solid->vertices[edge->from]);
}

static void list_edges_at_vertices(netter_t *netter)
{
    const solid_t *solid = netter->solid;
    for (size_t i = 0; i < solid->edge_count; i++) {
        solid_edge_t *edge = &solid->edges[i];
        edge->kind = edge->kind == EDGE_NET ? EDGE_SMOOTH : edge->kind;
        netter->starts[edge->from] += edge->kind == EDGE_SMOOTH;
        netter->starts[edge->to] += edge->kind == EDGE_SMOOTH;
    }
    for (size_t i = 1; i <= solid->vertex_count; i++) {
        netter->starts[i] += netter->starts[i - 1];
    }
    for (uint32_t i = 0; i < solid->edge_count; i++) {
        if (solid->edges[i].kind == EDGE_SMOOTH) {
            netter->edges_at[--netter->starts[solid->edges[i].from]] = i;
            netter->edges_at[--netter->starts[solid->edges[i].to]] = i;
        }
    }
}

// There is an empty cell all round, so that every cell has neighbours.
static int cell_of(const netter_t *netter, vertex_t at)
{
    const float coordinates[] = { at.x, at.y, at.z };
    int cell = 0;
    for (size_t i = 0; i < COUNT_OF(coordinates); i++) {
        const int along = 1 + (int)(clampf(coordinates[i] + 1, 0, 2) / netter->spacing);
        cell = cell * netter->cells_across + along;
    }
    return cell;
}

static bool is_crowded(netter_t *netter, vertex_t at, vertex_t way, float spacings)
{
    const int middle = cell_of(netter, at), across = netter->cells_across;
    const float within = spacings * netter->spacing;
    for (int i = 0; i < 27; i++) {
        const int cell = middle + ((i / 9 - 1) * across + i / 3 % 3 - 1) * across + i % 3 - 1;
        for (uint32_t next = netter->cells[cell]; next; next = netter->marks[next - 1].next) {
            const mark_t *mark = &netter->marks[next - 1];
            const vertex_t offset = vertex_sub(mark->at, at);
            netter->steps++;
            if (vertex_dot(offset, offset) < within * within &&
                fabsf(vertex_dot(mark->way, way)) > SAME_WAY_COSINE) {
                return true;
            }
        }
    }
    return false;
}

static uint32_t far_end(const solid_t *solid, uint32_t edge, uint32_t vertex)
{
    return solid->edges[edge].from == vertex ? solid->edges[edge].to : solid->edges[edge].from;
}

static uint32_t straightest_edge(netter_t *netter, uint32_t vertex, vertex_t heading)
{
    const solid_t *solid = netter->solid;
    uint32_t best = NO_EDGE;
    float best_cosine = SHARPEST_TURN_COSINE;
    for (uint32_t i = netter->starts[vertex]; i < netter->starts[vertex + 1]; i++) {
        const uint32_t edge = netter->edges_at[i];
        const vertex_t span =
            vertex_sub(solid->vertices[far_end(solid, edge, vertex)], solid->vertices[vertex]);
        const float cosine = vertex_dot(vertex_unit(span), heading);
        netter->steps++;
        if (cosine > best_cosine) {
            best_cosine = cosine;
            best = edge;
        }
    }
    return best;
}

// Adds edges to the line from one of its ends, and returns their length.
static float follow(netter_t *netter, uint32_t vertex, vertex_t heading)
{
    const solid_t *solid = netter->solid;
    float length = 0;
    for (;;) {
        const uint32_t edge = straightest_edge(netter, vertex, heading);
        if (edge == NO_EDGE || netter->is_tried[edge] || netter->steps > MAX_STEPS) {
            return length;
        }
        const uint32_t next = far_end(solid, edge, vertex);
        const vertex_t span = vertex_sub(solid->vertices[next], solid->vertices[vertex]);
        if (is_crowded(netter, solid->vertices[next], vertex_unit(span), NEAREST)) {
            return length;
        }
        netter->is_tried[edge] = true;
        netter->line[netter->line_count++] = edge;
        length += vertex_length(span);
        heading = vertex_unit(vertex_add(heading, vertex_unit(span)));
        vertex = next;
    }
}

static bool keep_line(netter_t *netter)
{
    const solid_t *solid = netter->solid;
    float along = 0;
    for (size_t i = 0; i < netter->line_count; i++) {
        solid_edge_t *edge = &solid->edges[netter->line[i]];
        const vertex_t span = edge_span(solid, edge), way = vertex_unit(span);
        edge->kind = EDGE_NET;
        while (along < vertex_length(span)) {
            if (!ARRAY_RESERVE(netter->marks, netter->mark_capacity, netter->mark_count + 1)) {
                return false;
            }
            const vertex_t at = vertex_add(solid->vertices[edge->from], vertex_scale(way, along));
            uint32_t *first = &netter->cells[cell_of(netter, at)];
            netter->marks[netter->mark_count++] = (mark_t){ at, way, *first };
            *first = (uint32_t)netter->mark_count;
            along += MARK_GAP * netter->spacing;
        }
        along -= vertex_length(span);
    }
    return true;
}

// Whether it is the longest side of both its triangles, as where an exporter has cut a square.
static bool looks_like_diagonal(const solid_t *solid, const solid_edge_t *edge)
{
    const float length = vertex_length(edge_span(solid, edge));
    for (size_t i = 0; i < 6; i++) {
        const uint32_t *corners = solid->triangles[edge->triangles[i / 3]].corners;
        const vertex_t a = solid->vertices[corners[i % 3]],
                       b = solid->vertices[corners[(i + 1) % 3]];
        if (vertex_length(vertex_sub(a, b)) > length) {
            return false;
        }
    }
    return true;
}

static bool try_line_from(netter_t *netter, uint32_t index)
{
    const solid_t *solid = netter->solid;
    const solid_edge_t *edge = &solid->edges[index];
    const vertex_t span = edge_span(solid, edge), way = vertex_unit(span);
    if (edge->kind != EDGE_SMOOTH || netter->is_tried[index] || looks_like_diagonal(solid, edge) ||
        is_crowded(netter, solid->vertices[edge->from], way, 1)) {
        return true;
    }
    netter->is_tried[index] = true;
    netter->line[0] = index;
    netter->line_count = 1;
    float length = vertex_length(span) + follow(netter, edge->to, way);
    length += follow(netter, edge->from, vertex_scale(way, -1));
    return length < SHORTEST_LINE * netter->spacing || keep_line(netter);
}

static reduction_t count_losses(const solid_t *solid)
{
    reduction_t losses = { 0 };
    double length = 0, lost_length = 0;
    for (size_t i = 0; i < solid->edge_count; i++) {
        const solid_edge_t *edge = &solid->edges[i];
        if (edge->kind != EDGE_DIAGONAL) {
            const float own = vertex_length(edge_span(solid, edge));
            losses.before++;
            length += own;
            losses.dropped += edge->kind == EDGE_SMOOTH;
            lost_length += edge->kind == EDGE_SMOOTH ? own : 0;
        }
    }
    losses.after = losses.before - losses.dropped;
    losses.share_dropped = lost_length > 0 ? (float)(lost_length / length) : 0;
    return losses;
}

bool net_choose(solid_t *solid, float spacing, reduction_t *left_out)
{
    const size_t across = 3 + (size_t)(2 / spacing), edges = solid->edge_count + 1;
    netter_t netter = { solid,
                        spacing,
                        .starts = calloc(solid->vertex_count + 1, sizeof(uint32_t)),
                        .edges_at = calloc(2 * edges, sizeof(uint32_t)),
                        .is_tried = calloc(edges, sizeof(bool)),
                        .line = calloc(edges, sizeof(uint32_t)),
                        .cells_across = (int)across,
                        .cells = calloc(across * across * across, sizeof(uint32_t)) };
    bool good = netter.starts && netter.edges_at && netter.is_tried && netter.line && netter.cells;
    if (good) {
        list_edges_at_vertices(&netter);
    }
    for (uint32_t i = 0; good && i < solid->edge_count && netter.steps <= MAX_STEPS; i++) {
        good = try_line_from(&netter, i);
    }
    *left_out = count_losses(solid);
    free(netter.starts);
    free(netter.edges_at);
    free(netter.is_tried);
    free(netter.line);
    free(netter.cells);
    free(netter.marks);
    return good;
}
