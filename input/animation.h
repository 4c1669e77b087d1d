// animation.h: the frames of a drawing; a still has one. A zeroed animation is empty.
#pragma once

#include "vector/display_list.h"
#include "vector/report.h"

enum { ANIMATION_MAX_FRAMES = 1000000, ANIMATION_MAX_SEGMENTS = 8000000 };

// How far from the centre a fitted drawing reaches: the rest is room for the glow and overshoot.
#define FITTED_EXTENT 0.95f

typedef struct {
    display_list_t *frames;
    size_t count, capacity;
    size_t segment_count; // of all the frames, when they were added
} animation_t;

void animation_free(animation_t *animation);

// Adds a copy of `list`. Fails past the limits, or if the list has overflowed.
bool animation_add_frame(animation_t *animation, const display_list_t *list, problem_t *problem);

// Centres all the frames together and scales them to FITTED_EXTENT, keeping their aspect.
void animation_fit(animation_t *animation);
