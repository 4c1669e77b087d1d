// gpla_scene.h: turns the 3D strokes of GPLA line art into frames, as its camera sees them. The
// readers of both forms fill one. Each problem gives the cause alone.
#pragma once

#include "input/animation.h"
#include "input/findings.h"

enum { GPLA_MATRIX_NUMBERS = 16, GPLA_MAX_FRAME_SEGMENTS = 1000000 };

// It is on the screen at x / depth and y / depth. The depth is negative behind the camera.
typedef struct {
    double x, y, depth;
} seen_point_t;

// A zeroed scene is empty.
typedef struct {
    // The reader sets these before a stroke.
    double focal_length;                // negative, as it is stored
    double matrix[GPLA_MATRIX_NUMBERS]; // row by row, from the object's space to the camera's

    animation_t animation;
    findings_t findings;

    display_list_t frame;
    seen_point_t last;
    size_t stroke_vertices;
} gpla_scene_t;

void gpla_scene_free(gpla_scene_t *scene);

// Every number must pass this before the scene gets it.
bool gpla_check_number(double value, problem_t *problem);

// Draws on to the next vertex of a stroke. What the camera does not see is cut off.
bool gpla_scene_add_vertex(gpla_scene_t *scene, const double xyz[3], problem_t *problem);

// A stroke of one vertex is a dot.
bool gpla_scene_end_stroke(gpla_scene_t *scene, problem_t *problem);

bool gpla_scene_end_frame(gpla_scene_t *scene, problem_t *problem);
