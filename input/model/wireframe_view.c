// wireframe_view.c: the camera that looks at the turntable.
#include "input/animation.h"
#include "input/box.h"
#include "input/model/wireframe.h"

enum { FIT_VIEWS = 120 };
static const float TILT_RAD = 0.3f;  // looking down
static const float START_RAD = 0.5f; // so that a still of a box shows three of its sides
static const float CAMERA_DISTANCE = 6;
static const float CREASE_COSINE = 0.7f; // faces that meet at more than about 45 degrees

// Its axes, in the model's coordinates.
typedef struct {
    vertex_t right, up, back;
} camera_t;

static camera_t camera_after(float turns)
{
    const float angle_rad = START_RAD - 2 * PI_F * turns;
    const float sine = sinf(angle_rad), cosine = cosf(angle_rad);
    const vertex_t right = { cosine, 0, -sine };
    const vertex_t back = { sine * cosf(TILT_RAD), sinf(TILT_RAD), cosine * cosf(TILT_RAD) };
    return (camera_t){ right, vertex_cross(back, right), back };
}

static point_t project(const camera_t *camera, vertex_t v)
{
    const point_t flat = { vertex_dot(v, camera->right), vertex_dot(v, camera->up) };
    return point_scale(flat, CAMERA_DISTANCE / (CAMERA_DISTANCE - vertex_dot(v, camera->back)));
}

// Borders, the silhouette and the creases that face the camera.
static bool shows_shape(const camera_t *camera, const wireframe_edge_t *edge)
{
    if (edge->face_count < 2) {
        return true;
    }
    const vertex_t to_camera = vertex_sub(vertex_scale(camera->back, CAMERA_DISTANCE), edge->from);
    const bool first_faces = vertex_dot(edge->normals[0], to_camera) > 0;
    const bool second_faces = vertex_dot(edge->normals[1], to_camera) > 0;
    return first_faces != second_faces ||
           (first_faces && vertex_dot(edge->normals[0], edge->normals[1]) < CREASE_COSINE);
}

void wireframe_draw(const wireframe_t *wireframe, float turns, display_list_t *list)
{
    const camera_t camera = camera_after(turns);
    for (size_t i = 0; i < wireframe->count; i++) {
        const wireframe_edge_t *edge = &wireframe->edges[i];
        const pen_t pen = { colour_grey(1),
                            shows_shape(&camera, edge) ? PRIORITY_NORMAL : PRIORITY_SCENERY };
        display_list_add_line(list, transform_point(&wireframe->fit, project(&camera, edge->from)),
                              transform_point(&wireframe->fit, project(&camera, edge->to)), pen);
    }
}

void wireframe_fit(wireframe_t *wireframe)
{
    box_t bounds = box_empty();
    for (int view = 0; view < FIT_VIEWS; view++) {
        const camera_t camera = camera_after((float)view / FIT_VIEWS);
        for (size_t i = 0; i < wireframe->count; i++) {
            box_include(&bounds, project(&camera, wireframe->edges[i].from));
            box_include(&bounds, project(&camera, wireframe->edges[i].to));
        }
    }
    wireframe->fit = box_fit(bounds, FITTED_EXTENT);
}
