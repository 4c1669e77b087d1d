#include "input/model/wireframe.h"

#include <stdlib.h>

#include "input/model/numbering.h"

static const float SHARP_COSINE = 0.7f; // faces that meet at more than about 45 degrees

static void add_edges(wireframe_t *wireframe, numbering_t *numbering, const mesh_t *mesh,
                      const element_t *element)
{
    const vertex_t normal = vertex_unit(mesh_area(mesh, element));
    for (size_t i = 0; i < element_sides(element); i++) {
        const uint32_t a = mesh_corner(mesh, element, i), b = mesh_corner(mesh, element, i + 1);
        wireframe_edge_t *edge = &wireframe->edges[number_of(numbering, edge_key(a, b))];
        edge->from = mesh->vertices[a];
        edge->to = mesh->vertices[b];
        if (edge->face_count < 2 && vertex_dot(normal, normal) > 0) {
            edge->normals[edge->face_count++] = normal;
        }
    }
}

bool wireframe_make(wireframe_t *wireframe, const mesh_t *welded, size_t edge_count)
{
    numbering_t numbering;
    *wireframe = (wireframe_t){ .edges = calloc(edge_count + 1, sizeof(wireframe_edge_t)) };
    const bool made = numbering_init(&numbering, edge_count) && wireframe->edges;
    for (size_t i = 0; made && i < welded->element_count; i++) {
        add_edges(wireframe, &numbering, welded, &welded->elements[i]);
    }
    wireframe->count = numbering.count;
    numbering_free(&numbering);
    return made;
}

void wireframe_free(wireframe_t *wireframe)
{
    free(wireframe->edges);
    *wireframe = (wireframe_t){ 0 };
}

// Borders, the silhouette and the creases that face the camera.
static bool shows_shape(const camera_t *camera, const wireframe_edge_t *edge)
{
    if (edge->face_count < 2) {
        return true;
    }
    const vertex_t to_camera = camera_seen_from(camera, edge->from);
    const bool first_faces = vertex_dot(edge->normals[0], to_camera) > 0;
    const bool second_faces = vertex_dot(edge->normals[1], to_camera) > 0;
    return first_faces != second_faces ||
           (first_faces && vertex_dot(edge->normals[0], edge->normals[1]) < SHARP_COSINE);
}

void wireframe_draw(const wireframe_t *wireframe, const camera_t *camera, display_list_t *list)
{
    for (size_t i = 0; i < wireframe->count; i++) {
        const wireframe_edge_t *edge = &wireframe->edges[i];
        const pen_t pen = { .colour = colour_grey(1),
                            .priority =
                                shows_shape(camera, edge) ? PRIORITY_NORMAL : PRIORITY_SCENERY };
        display_list_add_line(list, vertex_flat(camera_project(camera, edge->from)),
                              vertex_flat(camera_project(camera, edge->to)), pen);
    }
}
