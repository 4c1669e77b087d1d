#include "input/model/solid.h"

#include <stdlib.h>
#include <string.h>

#include "input/model/groups.h"
#include "input/model/numbering.h"
#include "input/model/sides.h"

static const float CREASE_COSINE = 0.766f;    // faces that meet at more than 40 degrees
static const float SAME_WAY_COSINE = 0.9998f; // within 1 degree
static const float FLAT_SINE = 0.001f;

// Creases and borders that join up to less than this are noise in the mesh. Reducing it makes
// more, in proportion to how far that moves its vertices.
static const float SHORTEST_FEATURE = 0.02f, SHORTEST_IN_MOVES = 20;

// The sides that lie on one edge.
typedef struct {
    uint32_t sides[2]; // of the first two faces, or else any
    uint8_t faces;     // that leave the edge in different ways, up to 3
    bool is_in_file;   // it is not only a diagonal
} meeting_t;

typedef struct {
    solid_t *solid;
    const mesh_t *mesh;
    size_t edge_capacity;
    triangulator_t triangulator;
    numbering_t faces, loose; // the second has the edges of lines
    sides_t sides, lone, mended;
} builder_t;

static bool add_edge(builder_t *builder, solid_edge_t edge)
{
    solid_t *solid = builder->solid;
    if (!ARRAY_RESERVE(solid->edges, builder->edge_capacity, solid->edge_count + 1)) {
        return false;
    }
    solid->edges[solid->edge_count++] = edge;
    return true;
}

static vertex_t span_of(const solid_t *solid, uint32_t from, uint32_t to)
{
    return vertex_sub(solid->vertices[to], solid->vertices[from]);
}

static vertex_t triangle_area(const solid_t *solid, const triangle_t *triangle)
{
    const uint32_t *corners = triangle->corners;
    return vertex_cross(span_of(solid, corners[0], corners[1]),
                        span_of(solid, corners[0], corners[2]));
}

// Whether it is so thin that its normal is only the rounding of its corners.
static bool is_sliver(const solid_t *solid, const uint32_t *corners, size_t count, vertex_t area)
{
    float perimeter = 0;
    for (size_t i = 0; i < count; i++) {
        perimeter += vertex_length(span_of(solid, corners[i], corners[(i + 1) % count]));
    }
    return vertex_length(area) <= SEAM_WIDTH / 4 * perimeter;
}

static bool add_line(builder_t *builder, const element_t *line)
{
    for (size_t i = 0; i < element_sides(line); i++) {
        const solid_edge_t edge = { .from = mesh_corner(builder->mesh, line, i),
                                    .to = mesh_corner(builder->mesh, line, i + 1),
                                    .kind = EDGE_LOOSE };
        if (numbering_add(&builder->loose, edge_key(edge.from, edge.to)) &&
            !add_edge(builder, edge)) {
            return false;
        }
    }
    return true;
}

// Of the latest `count` triangles.
static uint32_t largest_triangle(const solid_t *solid, size_t count)
{
    size_t largest = solid->triangle_count - 1;
    float largest_area = 0;
    for (size_t i = solid->triangle_count - count; i < solid->triangle_count; i++) {
        const float area = vertex_length(triangle_area(solid, &solid->triangles[i]));
        if (area > largest_area) {
            largest_area = area;
            largest = i;
        }
    }
    return (uint32_t)largest;
}

// The largest triangle tells which way a face looks, except where the face is warped.
static bool add_triangle_sides(builder_t *builder, size_t count, vertex_t normal)
{
    const solid_t *solid = builder->solid;
    const uint32_t largest = largest_triangle(solid, count);
    for (size_t i = solid->triangle_count - count; i < solid->triangle_count; i++) {
        const uint32_t *corners = solid->triangles[i].corners;
        const vertex_t area = triangle_area(solid, &solid->triangles[i]);
        const bool is_warped = vertex_length(vertex_cross(vertex_unit(area), normal)) > FLAT_SINE &&
                               !is_sliver(solid, corners, 3, area);
        for (size_t k = 0; k < 3; k++) {
            const side_t side = { corners[k], corners[(k + 1) % 3],
                                  is_warped ? (uint32_t)i : largest, normal,
                                  .is_diagonal = count > 1 };
            if (side.from != side.to && !sides_add(&builder->sides, side)) {
                return false;
            }
        }
    }
    return true;
}

// Sides without a face, which only say where the file has its edges.
static bool add_bare_sides(builder_t *builder, const element_t *face)
{
    for (size_t i = 0; i < face->count; i++) {
        const side_t side = { .from = mesh_corner(builder->mesh, face, i),
                              .to = mesh_corner(builder->mesh, face, i + 1) };
        if (!sides_add(&builder->sides, side)) {
            return false;
        }
    }
    return true;
}

// Double-sided exports have each face twice, and reducing a model makes more twins.
static bool is_new_face(builder_t *builder, const element_t *face)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < face->count; i++) {
        uint64_t key =
            edge_key(mesh_corner(builder->mesh, face, i), mesh_corner(builder->mesh, face, i + 1));
        key = (key ^ key >> 30) * 0xbf58476d1ce4e5b9U;
        key = (key ^ key >> 27) * 0x94d049bb133111ebU;
        sum += key ^ key >> 31;
    }
    return numbering_add(&builder->faces, sum);
}

static bool add_face(builder_t *builder, const element_t *face)
{
    if (!is_new_face(builder, face)) {
        return true;
    }
    solid_t *solid = builder->solid;
    const mesh_t *mesh = builder->mesh;
    const vertex_t area = mesh_area(mesh, face), normal = vertex_unit(area);
    if (vertex_length(area) == 0) {
        return add_bare_sides(builder, face);
    }
    if (!triangulate(&builder->triangulator, mesh, face, normal,
                     solid->triangles + solid->triangle_count)) {
        return false;
    }
    const size_t count = face->count - 2;
    solid->triangle_count += count;
    if (is_sliver(solid, mesh->corners + face->first, face->count, area)) {
        return add_bare_sides(builder, face);
    }
    if (count > 1 && !add_bare_sides(builder, face)) {
        return false;
    }
    return add_triangle_sides(builder, count, normal);
}

// The way from a side into its face, whichever way that goes round.
static vertex_t inwards(const solid_t *solid, const side_t *side)
{
    return vertex_unit(vertex_cross(side->normal, span_of(solid, side->from, side->to)));
}

// Faces that lie on one another count once.
static void meet(const solid_t *solid, meeting_t *meeting, const side_t *sides, uint32_t index)
{
    const side_t *side = &sides[index];
    meeting->is_in_file |= !side->is_diagonal;
    if (meeting->faces == 0) {
        meeting->sides[0] = meeting->sides[1] = index;
    }
    if (vertex_dot(side->normal, side->normal) == 0 || meeting->faces > 2) {
        return;
    }
    for (size_t i = 0; i < meeting->faces; i++) {
        const side_t *other = &sides[meeting->sides[i]];
        if (vertex_dot(inwards(solid, side), inwards(solid, other)) > SAME_WAY_COSINE) {
            return;
        }
    }
    if (meeting->faces < 2) {
        meeting->sides[meeting->faces] = index;
    }
    meeting->faces++;
}

static edge_kind_t kind_of(const solid_t *solid, const meeting_t *meeting, const side_t *sides)
{
    if (!meeting->is_in_file) {
        return EDGE_DIAGONAL;
    }
    if (meeting->faces != 2) {
        return meeting->faces == 0 ? EDGE_SMOOTH : EDGE_SHARP;
    }
    const float straightness = -vertex_dot(inwards(solid, &sides[meeting->sides[0]]),
                                           inwards(solid, &sides[meeting->sides[1]]));
    return straightness < CREASE_COSINE ? EDGE_SHARP : EDGE_SMOOTH;
}

static bool add_meeting(builder_t *builder, const meeting_t *meeting, const side_t *sides,
                        sides_t *lone)
{
    side_t first = sides[meeting->sides[0]];
    const side_t *second = &sides[meeting->sides[1]];
    if (lone && meeting->faces == 1) {
        first.is_diagonal = !meeting->is_in_file;
        return sides_add(lone, first);
    }
    const solid_edge_t edge = { first.from,
                                first.to,
                                { first.triangle, second->triangle },
                                (uint8_t)kind_of(builder->solid, meeting, sides),
                                .is_flipped = first.triangle != second->triangle &&
                                              first.from == second->from };
    const bool is_never_drawn = edge.kind == EDGE_DIAGONAL && first.triangle == second->triangle;
    return is_never_drawn || add_edge(builder, edge);
}

// Makes an edge of the sides that lie together. Those that are alone go to `lone`, unless it is
// NULL.
static bool pair_sides(builder_t *builder, const sides_t *sides, sides_t *lone)
{
    numbering_t edges;
    meeting_t *meetings = calloc(sides->count + 1, sizeof(meeting_t));
    bool good = numbering_init(&edges, sides->count) && meetings;
    for (uint32_t i = 0; good && i < sides->count; i++) {
        const uint32_t edge = number_of(&edges, edge_key(sides->items[i].from, sides->items[i].to));
        meet(builder->solid, &meetings[edge], sides->items, i);
    }
    for (size_t i = 0; good && i < edges.count; i++) {
        good = add_meeting(builder, &meetings[i], sides->items, lone);
    }
    numbering_free(&edges);
    free(meetings);
    return good;
}

static void smooth_short_features(solid_t *solid, float shortest, uint32_t *links, float *lengths)
{
    solid_edge_t *const end = solid->edges + solid->edge_count;
    for (const solid_edge_t *edge = solid->edges; edge < end; edge++) {
        if (edge->kind == EDGE_SHARP) {
            groups_join(links, edge->from, edge->to);
        }
    }
    for (const solid_edge_t *edge = solid->edges; edge < end; edge++) {
        if (edge->kind == EDGE_SHARP) {
            lengths[group_leader(links, edge->from)] +=
                vertex_length(span_of(solid, edge->from, edge->to));
        }
    }
    for (solid_edge_t *edge = solid->edges; edge < end; edge++) {
        if (edge->kind == EDGE_SHARP && lengths[group_leader(links, edge->from)] < shortest) {
            edge->kind = EDGE_SMOOTH;
        }
    }
}

static bool smooth_over_noise(solid_t *solid, float shortest)
{
    uint32_t *links = calloc(solid->vertex_count + 1, sizeof *links);
    float *lengths = calloc(solid->vertex_count + 1, sizeof *lengths);
    const bool has_memory = links && lengths;
    if (has_memory && solid->edges) {
        smooth_short_features(solid, shortest, links, lengths);
    }
    free(links);
    free(lengths);
    return has_memory;
}

static bool build(builder_t *builder)
{
    const mesh_t *mesh = builder->mesh;
    for (size_t i = 0; i < mesh->element_count; i++) {
        const element_t *element = &mesh->elements[i];
        const bool added =
            element->is_face ? add_face(builder, element) : add_line(builder, element);
        if (!added) {
            return false;
        }
    }
    builder->solid->has_guessed_face = builder->triangulator.gave_up;
    return pair_sides(builder, &builder->sides, &builder->lone) &&
           sides_mend(&builder->lone, mesh, &builder->mended) &&
           pair_sides(builder, &builder->mended, NULL);
}

bool solid_make(solid_t *solid, const mesh_t *welded, float moved_by)
{
    size_t triangles = 0, loose = 0;
    for (size_t i = 0; i < welded->element_count; i++) {
        const element_t *element = &welded->elements[i];
        triangles += element->is_face ? element->count - 2 : 0;
        loose += element->is_face ? 0 : element->count;
    }
    *solid = (solid_t){ .vertices = calloc(welded->vertex_count + 1, sizeof(vertex_t)),
                        .vertex_count = welded->vertex_count,
                        .triangles = calloc(triangles + 1, sizeof(triangle_t)) };
    builder_t builder = { .solid = solid, .mesh = welded };
    bool made = solid->vertices && solid->triangles && numbering_init(&builder.loose, loose) &&
                numbering_init(&builder.faces, welded->element_count);
    if (made) {
        memcpy(solid->vertices, welded->vertices, welded->vertex_count * sizeof(vertex_t));
        made = build(&builder) &&
               smooth_over_noise(solid, SHORTEST_FEATURE + SHORTEST_IN_MOVES * moved_by);
    }
    triangulator_free(&builder.triangulator);
    numbering_free(&builder.faces);
    numbering_free(&builder.loose);
    free(builder.sides.items);
    free(builder.lone.items);
    free(builder.mended.items);
    return made;
}

void solid_free(solid_t *solid)
{
    free(solid->vertices);
    free(solid->triangles);
    free(solid->edges);
    *solid = (solid_t){ 0 };
}
