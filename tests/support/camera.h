// camera.h: a simulated photograph of the light that a beam leaves, with a real one's faults.
#pragma once

#include "tests/support/snapshot.h"
#include "vector/model/rig_model.h"

// A field that is zero means none of that fault, or the default in brackets. Light is linear, and
// 1 is the level at which the sensor burns out.
typedef struct {
    int width_px, height_px; // [1200 by 900]

    // The view. The origin of the path's coordinates is in the middle, with y up.
    float scale_px;  // for one unit of the path [0.36 of the shorter side]
    point_t move_px; // rightwards and downwards
    float turn_deg;  // anticlockwise
    bool mirrored;
    float yaw_deg, pitch_deg; // the right and the top of the wall lean away
    float distance;           // from the wall, in the path's units [4]
    float barrel;             // the share by which the frame's corners are pulled in

    // The lens.
    float spot_sigma_px; // [a 700th of the shorter side]
    float halo;          // the share of the light that is spread eight times as far

    // The exposure.
    float gain;        // the light in the middle of a typical line [0.6]; above 1 it burns out
    float start_share; // of a repeat, where the shutter opens
    float repeats;     // for which it stays open; under 1 leaves part out [a whole number]
    point_t shake_px;  // how far the picture moves meanwhile,
    bool double_image; // and whether it does so in one jump, half way

    // The sensor.
    float noise; // its standard deviation at a level of 1; a fifth of it is there in the dark
    float tone;  // 0..1: from plain sRGB to a phone's curve, with deep shadows and soft highlights
    uint64_t seed; // of the noise and the clutter

    // The scene. The path's own colours count only by their brightness.
    colour_t beam_colour, wall_colour; // [white]; the wall tints both the beam and the room
    float room_light;                  // in the middle of the frame
    float room_slope; // 0..1: how much brighter one corner is, and darker the other
    float graticule; // below 0, the share of the light that its lines block; above, their own light
    int lamp_count;  // burnt-out discs, anywhere
    int edge_count;  // straight borders of things, which catch the room's light or a little more
} camera_t;

// The path is one repeat of a loop. The caller frees the snapshot's pixels.
snapshot_t camera_shoot(const camera_t *camera, const beam_path_t *path);

// Where a point of the path lands before any shake. The middle of the top left pixel is 0, 0.
point_t camera_project_px(const camera_t *camera, point_t at);
