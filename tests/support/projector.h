// projector.h: the planner and the guard as a laser sink sees them, and pictures to give them.
#pragma once

#include "tests/support/plotter.h"
#include "tests/support/test.h"
#include "vector/laser/guard.h"

typedef struct {
    rig_t rig;
    planner_t planner;
    guard_t guard;
    plan_t plan; // the last frame, after the guard
} projector_t;

// `settings` are those of test_rig.
void projector_open(projector_t *projector, const char *profile, const char *settings);
void projector_close(projector_t *projector);

// Plans and guards one frame, armed.
void projector_draw(projector_t *projector, const display_list_t *list);

// How many lit samples the guard has blanked so far, for any reason.
uint64_t guard_total(const guard_t *guard);

// Draws a still picture until it has settled, and scores it on scanners that run at `pace` times
// the rate of the rig's own, in frequency, speed and (squared) acceleration.
picture_score_t projector_score(projector_t *projector, const display_list_t *list, float pace);

// Replaces `list` with a seeded picture of so many white outlines, zigzags, words and dots.
void random_scene(uint64_t *seed, size_t figure_count, display_list_t *list);
