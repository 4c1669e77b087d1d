// camera_plane.h: a picture of one quantity of light, for camera.c to draw on and blur.
#pragma once

#include "vector/geometry.h"

typedef struct {
    float *values; // for the caller to free
    int width_px, height_px;
} plane_t;

plane_t plane_make(int width_px, int height_px);

// Spreads `light` evenly along a line. What falls outside is lost.
void plane_add_line(plane_t *plane, point_t from_px, point_t to_px, float light);

// Between pixels it interpolates; outside it gives 0.
float plane_at(const plane_t *plane, point_t at_px);

// A Gaussian blur, which is quick where the plane is mostly empty.
void plane_blur(plane_t *plane, float sigma_px);

// Moves a share of the light into a wide glow.
void plane_add_halo(plane_t *plane, float share, float sigma_px);
