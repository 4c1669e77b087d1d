// model.h: a 3D model on a turntable, ready to be drawn from any side. Drawing does not change it,
// so threads may share one. A zeroed model may be freed.
#pragma once

#include "input/model/solid_view.h"
#include "input/model/wireframe.h"
#include "input/reduce.h"

typedef struct {
    lines_t lines;         // never LINES_BEST
    wireframe_t wireframe; // every edge, or as many as the rig's budget allows
    solid_t solid;         // empty for LINES_ALL
    reduction_t wireframe_reduction, solid_reduction; // their moves are in the unit sphere
    bool has_net;                     // of LINES_VISIBLE, only the outline and the net are drawn
    size_t most_steps, most_segments; // of a view

    double turn_s; // how long a turn takes; negative if it goes backwards, and 0 if it stands still
    float round_rad, tilt_rad; // where the camera starts
    bool is_parallel;
    transform_t fit; // holds for the whole turn
    float reach;     // of the furthest vertex from the centre

    display_list_t start; // the first view, which is all that a still model needs
    reduction_t start_reduction;

    double centre[3]; // these two are in the file's units
    float radius;
} model_t;

// Zeroed, it is how the model starts.
typedef struct {
    float turns;
    point_t dragged_rad; // to the right, and with its top away from the viewer
    float loosened;      // from 0 to 1: how far the fit has changed to one that suits any angle
} model_pose_t;

void model_free(model_t *model);

// The memory that it holds.
size_t model_bytes(const model_t *model);

// The share of a turn, from 0 up to 1, by which it has gone on at that time.
double model_turns_at(const model_t *model, double time_s);

// Turns a pose by a movement across the screen.
void model_drag(const model_t *model, model_pose_t *pose, point_t by);

// Adds a view, which is all on the screen, and returns what it has lost to the limits on size. If
// memory runs out, the list has overflowed.
reduction_t model_draw(const model_t *model, model_pose_t pose, model_scratch_t *scratch,
                       display_list_t *list);

// The rest are for making one.

camera_t model_camera(const model_t *model, model_pose_t pose);

// As model_draw, but into scratch->list, and never from `start`. The steps that it took are in
// scratch->grid.
reduction_t model_render(const model_t *model, model_pose_t pose, model_scratch_t *scratch);
