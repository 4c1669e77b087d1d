// easel.h: the picture that a script is drawing, with its pen, transforms and camera.
#pragma once

#include "input/script/helper/solids.h"
#include "vector/display_list.h"

enum { EASEL_MAX_DEPTH = 64 };

// Maps v to origin + v.x * x_axis + v.y * y_axis + v.z * z_axis.
typedef struct {
    vector_t x_axis, y_axis, z_axis, origin;
} basis_t;

#define BASIS_PLAIN ((basis_t){ { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 }, { 0, 0, 0 } })

typedef struct {
    basis_t flat;  // onto the screen, for everything
    basis_t solid; // into the world, for what is drawn in 3D
} transforms_t;

typedef struct {
    basis_t from_world; // to x right and y up, with the view along -z
    double focal_length, near;
} lens_t;

typedef struct {
    display_list_t list;
    display_list_t scratch;
    pen_t pen;
    transforms_t transforms, pushed[EASEL_MAX_DEPTH];
    size_t depth;
    lens_t lens;
    solids_t solids; // as the lens sees them
    bool clips;
    vector_t clip_low, clip_high; // on the screen
} easel_t;

typedef struct {
    vector_t position;
    double yaw_rad, pitch_rad, roll_rad, field_of_view_rad, near;
} viewpoint_t;

// It shows the whole of a sphere of radius 1 at the origin.
#define VIEWPOINT_USUAL ((viewpoint_t){ { 0, 0, 3 }, .field_of_view_rad = PI / 4, .near = 0.05 })

vector_t basis_apply(const basis_t *basis, vector_t v);

// The map that applies `first` and then `second`.
basis_t basis_after(const basis_t *second, const basis_t *first);

// A turn about an axis of length 1, anticlockwise as seen from its tip.
basis_t basis_turned(vector_t axis, double angle_rad);

// An empty picture, a white pen, no transforms or clipping, and the usual viewpoint.
void easel_clear(easel_t *easel);

// It forgets the solids.
void easel_look(easel_t *easel, const viewpoint_t *viewpoint);

// Adds a line through the flat transform. False if it then has no finite place.
bool easel_line(easel_t *easel, vector_t from, vector_t to, pen_t pen);

// The same, through the solid transform and the lens first. What the lens does not see is cut off.
bool easel_solid_line(easel_t *easel, vector_t from, vector_t to, pen_t pen);

// Adds a solid through the solid transform, which changes `corners`. False as solids_add is.
bool easel_add_solid(easel_t *easel, vector_t *corners, size_t corner_count);

// Where the lens shows a point, with its distance ahead as z. False if it is before the near plane.
bool easel_project(const easel_t *easel, vector_t point, vector_t *seen);
