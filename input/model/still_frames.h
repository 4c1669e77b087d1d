// still_frames.h: models as the frames of an animation. Each is seen once, in a parallel view, so
// that they can share one scale and centre. A zeroed one has seen no model.
#pragma once

#include "input/model/model.h"

typedef struct {
    bool has_origin;
    double origin[3];         // the first model's centre
    lines_t finest, coarsest; // that any model has got
} still_frames_t;

// The user's style, changed to give the still view for the frame at `time_s`.
style_t still_frames_style(const style_t *style, double time_s);

// Moves the start view of a model that was made with that style into its file's units.
void still_frames_place(still_frames_t *frames, model_t *model);
