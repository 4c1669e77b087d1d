#include "tests/support/ray_check.h"

#include <stdlib.h>

#include "input/model/obj.h"
#include "tests/support/art.h"
#include "tests/support/models.h"

static const float ON_EDGE = 0.001f, ON_OUTLINE = 0.004f, NEAR = 0.03f, SHIMMER_STEP = 0.01f;

// The ray starts this far from the surface.
static const float CLEARANCE = 1e-5f;

// By the even and odd rule, for a point in the face's plane.
static bool is_inside(const mesh_t *mesh, const element_t *face, vertex_t normal, vertex_t p)
{
    const vertex_t right = vertex_cross(normal, (vertex_t){ 0.31f, 0.57f, 0.76f });
    const vertex_t up = vertex_cross(normal, right);
    bool inside = false;
    for (size_t i = 0; i < face->count; i++) {
        const vertex_t a = vertex_sub(mesh->vertices[mesh_corner(mesh, face, i)], p);
        const vertex_t b = vertex_sub(mesh->vertices[mesh_corner(mesh, face, i + 1)], p);
        const float ay = vertex_dot(a, up), by = vertex_dot(b, up);
        if ((ay > 0) != (by > 0)) {
            inside ^= (vertex_dot(a, right) * by - vertex_dot(b, right) * ay) / (by - ay) > 0;
        }
    }
    return inside;
}

static bool is_hidden(const mesh_t *mesh, const vertex_t *normals, vertex_t from, vertex_t way)
{
    for (size_t i = 0; i < mesh->element_count; i++) {
        const element_t *face = &mesh->elements[i];
        const vertex_t corner = mesh->vertices[mesh->corners[face->first]];
        const float height = vertex_dot(normals[i], vertex_sub(corner, from));
        const float speed = vertex_dot(normals[i], way);
        if (fabsf(height) > CLEARANCE && height * speed > 0 &&
            is_inside(mesh, face, normals[i],
                      vertex_add(from, vertex_scale(way, height / speed)))) {
            return true;
        }
    }
    return false;
}

static bool is_due(const model_t *model, const camera_t *camera, const wireframe_edge_t *edge)
{
    const vertex_t way = camera_seen_from(camera, edge->from);
    return model->lines != LINES_OUTLINE ||
           vertex_dot(edge->normals[0], way) * vertex_dot(edge->normals[1], way) < 0;
}

static float length_due(const model_t *model, const camera_t *camera, const wireframe_edge_t *edge)
{
    return is_due(model, camera, edge)
               ? point_distance(vertex_flat(camera_project(camera, edge->from)),
                                vertex_flat(camera_project(camera, edge->to)))
               : 0;
}

void ray_check(const char *text, const model_t *model, model_pose_t pose, int points,
               ray_score_t *score)
{
    mesh_t mesh = { 0 };
    assert_true(obj_parse(bytes_of(text), "a.obj", &mesh, &(findings_t){ 0 }, &(problem_t){ "" }));
    mesh_normalise(&mesh, UP_Y);
    vertex_t *normals = calloc(mesh.element_count, sizeof *normals);
    assert_non_null(normals);
    for (size_t i = 0; i < mesh.element_count; i++) {
        normals[i] = vertex_unit(mesh_area(&mesh, &mesh.elements[i]));
    }
    drawing_options_t options = model_options("monitor", "lines=all;view=0,0");
    options.whole_model = true;
    model_t whole = model_of(text, &options, NULL);
    const wireframe_edge_t *edges = whole.wireframe.edges, *end = edges + whole.wireframe.count;

    const camera_t camera = model_camera(model, pose);
    display_list_t list = model_view(model, pose);
    const float tolerance = model->lines == LINES_OUTLINE ? ON_OUTLINE : ON_EDGE;
    float spacing = 0;
    for (const wireframe_edge_t *edge = edges; edge < end; edge++) {
        spacing += length_due(model, &camera, edge) / (float)points;
    }
    float along = spacing / 2;
    for (const wireframe_edge_t *edge = edges; edge < end; edge++) {
        const float length = length_due(model, &camera, edge);
        while (along < length) {
            const vertex_t at = vertex_lerp(edge->from, edge->to, along / length);
            if (!is_hidden(&mesh, normals, at, camera_seen_from(&camera, at))) {
                const point_t seen = vertex_flat(camera_project(&camera, at));
                score->due += spacing;
                score->found += list_distance(&list, seen) < tolerance ? spacing : 0;
            }
            along += spacing;
        }
        along -= length;
    }
    score->drawn += list_length(&list);
    display_list_free(&list);
    model_free(&whole);
    free(normals);
    mesh_free(&mesh);
}

static display_list_t refresh_of(const model_t *model, int refresh)
{
    return model_view(model,
                      (model_pose_t){ .turns = (float)model_turns_at(model, refresh / 60.0) });
}

double measure_shimmer(const model_t *model, int refreshes)
{
    display_list_t before = refresh_of(model, 0), now = refresh_of(model, 1);
    double light = 0, lone_light = 0;
    for (int refresh = 2; refresh < refreshes + 2; refresh++) {
        const display_list_t after = refresh_of(model, refresh);
        for (const segment_t *s = now.segments; s < now.segments + now.count; s++) {
            const float length = point_distance(s->from, s->to);
            const int steps = 1 + (int)(length / SHIMMER_STEP);
            const float share = length / (float)steps * colour_brightness(s->pen.colour);
            for (int i = 0; i < steps; i++) {
                const point_t at = point_lerp(s->from, s->to, ((float)i + 0.5f) / (float)steps);
                light += share;
                if (list_distance(&before, at) > NEAR || list_distance(&after, at) > NEAR) {
                    lone_light += share;
                }
            }
        }
        display_list_free(&before);
        before = now;
        now = after;
    }
    display_list_free(&before);
    display_list_free(&now);
    return lone_light / light;
}
