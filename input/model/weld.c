#include "input/model/weld.h"

#include <stdlib.h>

#include "input/model/numbering.h"

enum { CELL_BITS = 20, FINEST_CELLS = (1 << CELL_BITS) - 1 };

typedef struct {
    vertex_t sum;
    float count;
    uint32_t vertex; // its number in the welded mesh + 1, or 0
} cluster_t;

typedef struct {
    const mesh_t *mesh;
    numbering_t cells, edges;
    uint32_t *cell_of_vertex;
    cluster_t *clusters; // by the number of the cell
} welder_t;

// The middle of a cell lies on each axis, so that a symmetrical model stays so.
static uint64_t cell_along(float coordinate, float cells)
{
    return (uint64_t)(lrintf(clampf(coordinate, -1, 1) * (cells / 2 - 0.5f)) + FINEST_CELLS / 2);
}

static void cluster_vertices(welder_t *welder, float cells)
{
    const mesh_t *mesh = welder->mesh;
    numbering_clear(&welder->cells);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const vertex_t v = mesh->vertices[i];
        welder->cell_of_vertex[i] = number_of(
            &welder->cells, cell_along(v.x, cells) << 2 * CELL_BITS |
                                cell_along(v.y, cells) << CELL_BITS | cell_along(v.z, cells));
    }
}

static uint32_t corner_cell(const welder_t *welder, const element_t *element, size_t corner)
{
    return welder->cell_of_vertex[mesh_corner(welder->mesh, element, corner)];
}

static vertex_t cell_position(const welder_t *welder, uint32_t cell)
{
    return vertex_scale(welder->clusters[cell].sum, 1 / welder->clusters[cell].count);
}

// Stops early once there are more than `enough`.
static size_t count_edges(welder_t *welder, float cells, size_t enough)
{
    cluster_vertices(welder, cells);
    numbering_clear(&welder->edges);
    for (size_t i = 0; i < welder->mesh->element_count && welder->edges.count <= enough; i++) {
        const element_t *element = &welder->mesh->elements[i];
        for (size_t side = 0; side < element_sides(element); side++) {
            const uint32_t a = corner_cell(welder, element, side);
            const uint32_t b = corner_cell(welder, element, side + 1);
            if (a != b || element->count == 1) {
                number_of(&welder->edges, edge_key(a, b));
            }
        }
    }
    return welder->edges.count;
}

// The finest grid, to within a few per cent, that leaves at most `target` edges.
static float find_grid(welder_t *welder, size_t target)
{
    float coarse = 1, fine = FINEST_CELLS;
    while (fine > 1.03f * coarse) {
        const float middle = sqrtf(coarse * fine);
        if (count_edges(welder, middle, target) > target) {
            fine = middle;
        } else {
            coarse = middle;
        }
    }
    return coarse;
}

// Puts each cell's vertex at the mean of its corners. Returns the furthest that one moves.
static float place_clusters(const welder_t *welder)
{
    const mesh_t *mesh = welder->mesh;
    for (size_t i = 0; i < mesh->corner_count; i++) {
        cluster_t *cluster = &welder->clusters[welder->cell_of_vertex[mesh->corners[i]]];
        cluster->sum = vertex_add(cluster->sum, mesh->vertices[mesh->corners[i]]);
        cluster->count++;
    }
    float furthest = 0;
    for (size_t i = 0; i < mesh->corner_count; i++) {
        const vertex_t now = cell_position(welder, welder->cell_of_vertex[mesh->corners[i]]);
        furthest =
            fmaxf(furthest, vertex_length(vertex_sub(now, mesh->vertices[mesh->corners[i]])));
    }
    return furthest;
}

static uint32_t vertex_of_cell(const welder_t *welder, uint32_t cell, mesh_t *welded)
{
    cluster_t *cluster = &welder->clusters[cell];
    if (cluster->vertex == 0) {
        welded->vertices[welded->vertex_count++] = cell_position(welder, cell);
        cluster->vertex = (uint32_t)welded->vertex_count;
    }
    return cluster->vertex - 1;
}

// A face or line that has shrunk to a point is left out, since a dot is bright.
static void add_element(const welder_t *welder, const element_t *element, mesh_t *welded)
{
    uint32_t *corners = welded->corners + welded->corner_count;
    uint32_t count = 0;
    for (size_t i = 0; i < element->count; i++) {
        const uint32_t cell = corner_cell(welder, element, i);
        if (count == 0 || cell != corners[count - 1]) {
            corners[count++] = cell;
        }
    }
    if (count == 1 && element->count > 1) {
        return;
    }
    count -= element->is_face && corners[count - 1] == corners[0];
    for (size_t i = 0; i < count; i++) {
        corners[i] = vertex_of_cell(welder, corners[i], welded);
    }
    welded->elements[welded->element_count++] =
        (element_t){ (uint32_t)welded->corner_count, count, element->is_face };
    welded->corner_count += count;
}

static bool weld(welder_t *welder, size_t budget, size_t target, mesh_t *welded,
                 reduction_t *reduction)
{
    const mesh_t *mesh = welder->mesh;
    *reduction = (reduction_t){ .before = count_edges(welder, FINEST_CELLS, SIZE_MAX) };
    if (reduction->before > budget) {
        count_edges(welder, find_grid(welder, target), SIZE_MAX);
    }
    reduction->after = welder->edges.count;
    const float moved_by = place_clusters(welder);
    reduction->moved_by = reduction->before > budget ? moved_by : 0;
    if (!ARRAY_RESERVE(welded->vertices, welded->vertex_capacity, welder->cells.count) ||
        !ARRAY_RESERVE(welded->corners, welded->corner_capacity, mesh->corner_count) ||
        !ARRAY_RESERVE(welded->elements, welded->element_capacity, mesh->element_count)) {
        return false;
    }
    for (size_t i = 0; i < mesh->element_count; i++) {
        add_element(welder, &mesh->elements[i], welded);
    }
    return true;
}

bool mesh_weld(const mesh_t *mesh, size_t budget, size_t target, mesh_t *welded,
               reduction_t *reduction)
{
    *welded = (mesh_t){ 0 };
    welder_t welder = { .mesh = mesh,
                        .cell_of_vertex = calloc(mesh->vertex_count, sizeof(uint32_t)),
                        .clusters = calloc(mesh->vertex_count, sizeof(cluster_t)) };
    const bool made = welder.cell_of_vertex && welder.clusters &&
                      numbering_init(&welder.cells, mesh->vertex_count) &&
                      numbering_init(&welder.edges, mesh->corner_count) &&
                      weld(&welder, budget, target, welded, reduction);
    free(welder.cell_of_vertex);
    free(welder.clusters);
    numbering_free(&welder.cells);
    numbering_free(&welder.edges);
    return made;
}
