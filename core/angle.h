// angle.h: trigonometry that gives the same bits on every machine, which the C library's does not.
// Angles are in degrees, anticlockwise from the right.
#pragma once

#include "vector/geometry.h"

#define ANGLE_UP 90.0f

// The same direction, from 0 up to 360.
float angle_wrap(float angle_deg);

// The shorter turn from one direction to another, from -180 to 180.
float angle_between(float from_deg, float to_deg);

// The vector of a length in a direction. Exact along the axes.
point_t angle_vector(float angle_deg, float length);

// The direction of a vector, from 0 up to 360. That of no vector is up.
float angle_of(point_t vector);
