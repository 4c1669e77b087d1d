// animation.h: the frames of a drawing; a still has one. A zeroed animation is empty.
#pragma once

#include "base/report.h"
#include "vector/box.h"
#include "vector/display_list.h"

enum { ANIMATION_MAX_FRAMES = 1000000, ANIMATION_MAX_SEGMENTS = 8000000 };

// The frame rate of a file that does not tell its own.
#define ANIMATION_USUAL_FPS 30.0

// How far from the centre a fitted drawing reaches: the rest is room for the glow and overshoot.
#define FITTED_EXTENT 0.95f

typedef struct {
    display_list_t *frames;
    size_t count, capacity;
    size_t segment_count; // of all the frames, when they were added
    double *ends_s;       // when each frame ends, if the file tells; otherwise NULL
} animation_t;

void animation_free(animation_t *animation);

// Fails if an animation of this size would be past the limits.
bool animation_check_size(size_t frame_count, size_t segment_count, problem_t *problem);

// Adds a copy of `list`. Fails past the limits, or if the list has overflowed.
bool animation_add_frame(animation_t *animation, const display_list_t *list, problem_t *problem);

// How long a frame lasts: at `fps`, or if that is 0 as the file tells or is usual.
double animation_frame_s(const animation_t *animation, size_t frame, double fps);

// For one with `ends_s`: how many frames have ended by `time_s`, counting on through loops.
double animation_frames_ended(const animation_t *animation, double time_s);

// Centres all the frames together and scales them to FITTED_EXTENT, keeping their aspect. Returns
// how it moved them.
transform_t animation_fit(animation_t *animation);

void animation_transform(animation_t *animation, const transform_t *transform);

// Holds every frame.
box_t animation_bounds(const animation_t *animation);
