// video_frames.h: films the emulated tube at a steady frame rate, in planar YUV 4:2:0 at video
// levels.
#pragma once

#include "output/phosphor/tube.h"

typedef enum { MATRIX_BT601, MATRIX_BT709 } video_matrix_t;

// The caller sets the first group of fields in a zeroed one.
typedef struct {
    const char *name; // for messages
    video_matrix_t matrix;
    bool (*emit)(void *context, const uint8_t *planes, size_t bytes, problem_t *problem);
    void *context;

    tube_t tube;
    uint64_t fps_numerator, fps_denominator;
    uint64_t samples, frames; // so far
    uint8_t *planes;
    size_t frame_bytes;
} video_frames_t;

// It may be freed whatever the result.
bool video_frames_init(video_frames_t *video, const sink_desc_t *desc, problem_t *problem);
void video_frames_free(video_frames_t *video);

// Emits the frames that this refresh completes.
bool video_frames_add(video_frames_t *video, const beam_frame_t *frame, problem_t *problem);

// Emits the last frame, if it has been begun.
bool video_frames_end(video_frames_t *video, problem_t *problem);
