// projector.h: the planner and the guard as a laser sink sees them, and pictures to give them.
#pragma once

#include "tests/support/plotter.h"
#include "tests/support/test.h"
#include "vector/laser/guard.h"

// Settings for the `laser` profile that describe projectors as a calibration might find them.
#define BRISK_PROJECTOR                                                                            \
    "x_scanner_hz=2600;y_scanner_hz=2350;x_scanner_damping=0.6;y_scanner_damping=0.74;"            \
    "y_scanner_speed=3700;y_scanner_accel=3.1e7;scanner_input_lag_us=7;scanner_coil_lag_us=11;"    \
    "diode_lag_us=22"
#define SLOW_PROJECTOR                                                                             \
    "x_scanner_hz=1650;y_scanner_hz=2000;x_scanner_damping=0.85;y_scanner_damping=0.65;"           \
    "x_scanner_speed=2400;y_scanner_speed=2900;x_scanner_accel=1.7e7;y_scanner_accel=2.3e7;"       \
    "x_scanner_input_lag_us=24;y_scanner_input_lag_us=15;scanner_coil_lag_us=13;diode_lag_us=55"

typedef struct {
    rig_t rig;
    planner_t planner;
    guard_t guard;
    plan_t plan; // the last frame, after the guard
} projector_t;

// `settings` are those of test_rig.
void projector_open(projector_t *projector, const char *profile, const char *settings);
void projector_open_rig(projector_t *projector, const rig_t *rig);
void projector_close(projector_t *projector);

// Plans and guards one frame, armed.
void projector_draw(projector_t *projector, const display_list_t *list);

// How many lit samples the guard has blanked so far, for any reason.
uint64_t guard_total(const guard_t *guard);

// Draws a still picture until it has settled, and scores it on scanners that run at `pace` times
// the rate of the rig's own, in frequency, speed and (squared) acceleration.
picture_score_t projector_score(projector_t *projector, const display_list_t *list, float pace);

// The same, on the hardware that another rig describes.
picture_score_t projector_score_on(projector_t *projector, const display_list_t *list,
                                   const rig_t *real);

// Gives a rig seeded mirrors that are unlike, from half the pace of `laser` up, and late diodes.
void random_projector(uint64_t *seed, rig_t *rig);

// Replaces `list` with a seeded picture of so many white outlines, zigzags, words and dots.
void random_scene(uint64_t *seed, size_t figure_count, display_list_t *list);
