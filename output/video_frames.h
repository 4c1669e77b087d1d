// video_frames.h: films the emulator's picture at a steady frame rate, in planar YUV 4:2:0 at video
// levels.
#pragma once

#include "output/phosphor/mosaic.h"

typedef enum { MATRIX_BT601, MATRIX_BT709 } video_matrix_t;

typedef struct {
    uint64_t numerator, denominator;
} frame_rate_t;

// Television's rates, such as 29.97, stand for their exact ratios.
frame_rate_t video_frame_rate(double fps);

static inline double frame_rate_hz(frame_rate_t rate)
{
    return (double)rate.numerator / (double)rate.denominator;
}

// The caller sets the first group of fields in a zeroed one.
typedef struct {
    const char *name; // for messages
    video_matrix_t matrix;
    bool (*emit)(void *context, const uint8_t *planes, size_t bytes, problem_t *problem);
    void *context;

    mosaic_t mosaic;
    frame_rate_t rate;
    uint64_t samples[MAX_PANES];  // so far, of each output
    uint64_t complete[MAX_PANES]; // the frames that those have completed
    uint64_t frames;              // emitted
    bool is_stale;                // a tube has drawn since the planes were made
    uint8_t *planes;
    size_t frame_bytes;
} video_frames_t;

// It may be freed whatever the result.
bool video_frames_init(video_frames_t *video, const sink_desc_t *desc, problem_t *problem);
void video_frames_free(video_frames_t *video);

// Emits the frames that are now complete on every output.
bool video_frames_add(video_frames_t *video, const beam_frame_t *frame, problem_t *problem);

// Emits the last frame, if it has been begun.
bool video_frames_end(video_frames_t *video, problem_t *problem);
