// drawing_player.h: which part of a loaded drawing each refresh shows. It does no I/O.
#pragma once

#include "engine/sources/source.h"
#include "input/drawing.h"

// Unless it is `one_pass` or raw, the picture depends on the time alone, which may go back.
typedef struct {
    const rig_t *rig;
    const drawing_t *drawing;   // may be replaced between frames
    double fps;                 // as asked for, or 0
    bool one_pass, every_frame; // as in source_context_t and drawing_desc_t
    beam_sample_t *raw_samples; // room for rig_max_frame_samples(); NULL unless playing raw
    model_scratch_t *scratch;   // for a model; it may serve other players on the same thread

    // These start at zero.
    bool started;
    double shown;      // the number of the last frame, counting on through loops
    size_t raw_next;   // the point at which a long raw frame goes on; 0 between frames
    model_pose_t pose; // its owner may drag it
} drawing_player_t;

bool drawing_player_draw(drawing_player_t *self, double time_s, picture_t *picture,
                         problem_t *problem);

// Of one pass, which a slow refresh may lengthen. It is 0 for a still picture.
double drawing_player_length_s(const drawing_player_t *self);
