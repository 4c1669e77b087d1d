// knot_blends.h: one mirror's motion as a kind of spline.
//
// Inside its limits a mirror is a linear system of the fourth order. So there are five commands
// that move it from rest and leave it at rest again, and every motion is a sum of such bumps, one
// begun in each sample. Their heights are the knots. Command k is a fixed blend of knots k - 1 to k
// + 3, and is the servo's exact inverse, hold and all. A bump's last sample is faint, so position
// and heat are given as blends of knots k to k + 3 alone, which are exact where the knots lie on a
// cubic.
#pragma once

#include "vector/laser/galvo_model.h"

enum { BLEND_KNOTS = 4, COMMAND_KNOTS = BLEND_KNOTS + 1 };

// Moments in the time for which a sample's light shines.
typedef enum { PHASE_START, PHASE_MIDDLE, PHASE_COUNT } phase_t;

typedef struct {
    double command[COMMAND_KNOTS];
    double command_centre; // the knot, counted from k, that command k equals at a steady speed
    double heat[BLEND_KNOTS][BLEND_KNOTS]; // of a sample, as servo_advance has it, as a form
    double position[PHASE_COUNT][BLEND_KNOTS];

    // How late the light is, in two parts. The blends allow for `light_samples`, which lies between
    // -1 and 2. The caller must send the commands `wait_samples` later than the colours.
    float light_samples;
    int wait_samples;
} knot_blends_t;

// A sample's light starts `light_late_s` after the mirror has got that sample's command.
knot_blends_t knot_blends_make(const galvo_t *galvo, float light_late_s);

// Adds a share of any knot, counted from k, to a blend, by way of the cubic through its own knots.
void blend_add_knot(double blend[BLEND_KNOTS], int knot, double share);
