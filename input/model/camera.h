// camera.h: how a model in the unit sphere is seen, and where that puts it on the screen.
#pragma once

#include "input/model/mesh.h"

#define CAMERA_DISTANCE 6.0f

typedef struct {
    vertex_t right, up, back; // its axes, in the model's coordinates
    bool is_parallel;
    float scale; // onto the screen
    point_t shift;
} camera_t;

// It has gone `round_rad` about Y from the Z axis, and looks down by `tilt_rad`.
static inline camera_t camera_at(float round_rad, float tilt_rad, bool is_parallel)
{
    const float sine = sinf(round_rad), cosine = cosf(round_rad);
    const vertex_t right = { cosine, 0, -sine };
    const vertex_t back = { sine * cosf(tilt_rad), sinf(tilt_rad), cosine * cosf(tilt_rad) };
    return (camera_t){ right, vertex_cross(back, right), back, is_parallel, .scale = 1 };
}

// The place on the screen, and a z that grows towards the camera. Lines stay straight and faces
// flat, so what hides what can be worked out as if the view were parallel.
static inline vertex_t camera_project(const camera_t *camera, vertex_t v)
{
    const vertex_t seen = { vertex_dot(v, camera->right), vertex_dot(v, camera->up),
                            vertex_dot(v, camera->back) };
    const float nearness = camera->is_parallel ? 1 : CAMERA_DISTANCE / (CAMERA_DISTANCE - seen.z);
    const vertex_t scaled = vertex_scale(vertex_scale(seen, nearness), camera->scale);
    return (vertex_t){ scaled.x + camera->shift.x, scaled.y + camera->shift.y, scaled.z };
}

// The way from a point to the camera, at any length.
static inline vertex_t camera_seen_from(const camera_t *camera, vertex_t v)
{
    return camera->is_parallel ? camera->back
                               : vertex_sub(vertex_scale(camera->back, CAMERA_DISTANCE), v);
}
