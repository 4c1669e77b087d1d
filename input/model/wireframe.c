// wireframe.c: from a mesh to its edges. Vertices that fall in one cell of a grid become one. The
// finest grid only welds the copies that exporters make at seams; coarser ones reduce the model.
#include "input/model/wireframe.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_BITS = 20, FINEST_CELLS = (1 << CELL_BITS) - 1 };

// Numbers keys from 0 in the order in which they first come.
typedef struct {
    uint64_t *keys;
    uint32_t *slots; // a key's number + 1, or 0 if free
    size_t count;
    unsigned slot_bits;
} numbering_t;

typedef struct {
    vertex_t sum;
    float count;
} cluster_t;

typedef struct {
    const mesh_t *mesh;
    numbering_t cells, edges;
    uint32_t *cell_of_vertex;
    cluster_t *clusters; // by the number of the cell
} welder_t;

static bool numbering_init(numbering_t *numbering, size_t capacity)
{
    numbering->slot_bits = 1;
    while ((size_t)1 << numbering->slot_bits < capacity + capacity / 2 + 1) {
        numbering->slot_bits++;
    }
    numbering->keys = calloc(capacity, sizeof(uint64_t));
    numbering->slots = calloc((size_t)1 << numbering->slot_bits, sizeof(uint32_t));
    return numbering->keys && numbering->slots;
}

static void numbering_free(numbering_t *numbering)
{
    free(numbering->keys);
    free(numbering->slots);
}

static void numbering_clear(numbering_t *numbering)
{
    memset(numbering->slots, 0, sizeof(uint32_t) << numbering->slot_bits);
    numbering->count = 0;
}

static uint32_t number_of(numbering_t *numbering, uint64_t key)
{
    const size_t mask = ((size_t)1 << numbering->slot_bits) - 1;
    size_t slot = (size_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15U >> (64 - numbering->slot_bits));
    while (numbering->slots[slot] && numbering->keys[numbering->slots[slot] - 1] != key) {
        slot = (slot + 1) & mask;
    }
    if (!numbering->slots[slot]) {
        numbering->keys[numbering->count++] = key;
        numbering->slots[slot] = (uint32_t)numbering->count;
    }
    return numbering->slots[slot] - 1;
}

// By the vertices that are drawn; strays do not count.
static void fit_in_unit_sphere(mesh_t *mesh)
{
    vertex_t low = mesh->vertices[mesh->corners[0]], high = low;
    for (size_t i = 0; i < mesh->corner_count; i++) {
        const vertex_t v = mesh->vertices[mesh->corners[i]];
        low = (vertex_t){ fminf(low.x, v.x), fminf(low.y, v.y), fminf(low.z, v.z) };
        high = (vertex_t){ fmaxf(high.x, v.x), fmaxf(high.y, v.y), fmaxf(high.z, v.z) };
    }
    const vertex_t centre = vertex_scale(vertex_add(low, high), 0.5f);
    const float radius = vertex_length(vertex_sub(high, low)) / 2;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        mesh->vertices[i] =
            vertex_scale(vertex_sub(mesh->vertices[i], centre), radius > 0 ? 1 / radius : 1);
    }
}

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
    return welder->cell_of_vertex[welder->mesh->corners[element->first + corner % element->count]];
}

static vertex_t cell_position(const welder_t *welder, uint32_t cell)
{
    return vertex_scale(welder->clusters[cell].sum, 1 / welder->clusters[cell].count);
}

// Zero for a line, or for a face that has collapsed.
static vertex_t element_normal(const welder_t *welder, const element_t *element)
{
    const vertex_t first = cell_position(welder, corner_cell(welder, element, 0));
    vertex_t sum = { 0, 0, 0 };
    for (size_t i = 1; element->is_face && i + 1 < element->count; i++) {
        const vertex_t a = cell_position(welder, corner_cell(welder, element, i));
        const vertex_t b = cell_position(welder, corner_cell(welder, element, i + 1));
        sum = vertex_add(sum, vertex_cross(vertex_sub(a, first), vertex_sub(b, first)));
    }
    const float length = vertex_length(sum);
    return vertex_scale(sum, length > 0 ? 1 / length : 0);
}

// Numbers an element's edges, and describes them in `edges` unless that is NULL.
static void walk_element(welder_t *welder, const element_t *element, wireframe_edge_t *edges)
{
    const vertex_t normal = edges ? element_normal(welder, element) : (vertex_t){ 0, 0, 0 };
    const bool is_dot = element->count == 1;
    const size_t sides = element->is_face || is_dot ? element->count : element->count - 1;
    for (size_t i = 0; i < sides; i++) {
        const uint32_t a = corner_cell(welder, element, i), b = corner_cell(welder, element, i + 1);
        if (a == b && !is_dot) {
            continue;
        }
        const uint32_t number =
            number_of(&welder->edges, a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a);
        if (edges) {
            wireframe_edge_t *edge = &edges[number];
            edge->from = cell_position(welder, a);
            edge->to = cell_position(welder, b);
            if (edge->face_count < 2 && vertex_dot(normal, normal) > 0) {
                edge->normals[edge->face_count++] = normal;
            }
        }
    }
}

// Stops early once there are more than `enough`.
static size_t count_edges(welder_t *welder, float cells, size_t enough)
{
    cluster_vertices(welder, cells);
    numbering_clear(&welder->edges);
    for (size_t i = 0; i < welder->mesh->element_count && welder->edges.count <= enough; i++) {
        walk_element(welder, &welder->mesh->elements[i], NULL);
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

static bool weld(welder_t *welder, size_t budget, size_t target, wireframe_t *wireframe,
                 reduction_t *reduction)
{
    *reduction = (reduction_t){ .before = count_edges(welder, FINEST_CELLS, SIZE_MAX) };
    if (reduction->before > budget) {
        count_edges(welder, find_grid(welder, target), SIZE_MAX);
    }
    wireframe->edges = calloc(welder->edges.count + 1, sizeof(wireframe_edge_t));
    if (!wireframe->edges) {
        return false;
    }
    wireframe->count = reduction->after = welder->edges.count;
    const float moved_by = place_clusters(welder);
    for (size_t i = 0; i < welder->mesh->element_count; i++) {
        walk_element(welder, &welder->mesh->elements[i], wireframe->edges);
    }
    wireframe_fit(wireframe);
    reduction->moved_by = reduction->before > budget ? moved_by * wireframe->fit.x_axis.x : 0;
    return true;
}

// Whether or not this fails, the welder has to be freed.
static bool welder_init(welder_t *welder, const mesh_t *mesh)
{
    *welder = (welder_t){ .mesh = mesh,
                          .cell_of_vertex = calloc(mesh->vertex_count, sizeof(uint32_t)),
                          .clusters = calloc(mesh->vertex_count, sizeof(cluster_t)) };
    if (!welder->cell_of_vertex || !welder->clusters ||
        !numbering_init(&welder->cells, mesh->vertex_count)) {
        return false;
    }
    return numbering_init(&welder->edges, mesh->corner_count);
}

static void welder_free(welder_t *welder)
{
    free(welder->cell_of_vertex);
    free(welder->clusters);
    numbering_free(&welder->cells);
    numbering_free(&welder->edges);
}

bool wireframe_make(wireframe_t *wireframe, mesh_t *mesh, size_t budget, size_t target,
                    reduction_t *reduction)
{
    fit_in_unit_sphere(mesh);
    welder_t welder;
    bool made = welder_init(&welder, mesh);
    if (made) {
        made = weld(&welder, budget, target, wireframe, reduction);
    }
    welder_free(&welder);
    return made;
}

void wireframe_free(wireframe_t *wireframe)
{
    free(wireframe->edges);
    *wireframe = (wireframe_t){ 0 };
}
