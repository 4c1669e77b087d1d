// messages.h: what svg.c and the program beamcade-svg say to each other.
#pragma once

#include "base/child.h"
#include "input/svg/svg.h"

// The file's bytes follow.
typedef struct {
    size_t file_bytes;
    int limit_s; // of processor time, for each part of the work
    trace_mode_t trace;
} svg_request_t;

// The frames follow.
typedef struct {
    bool good;
    problem_t problem;
    svg_losses_t losses;
    size_t frame_count;
} svg_answer_t;

// Its segments follow.
typedef struct {
    size_t segment_count;
    double end_s;
} svg_frame_t;

static const helper_t SVG_HELPER = {
    .name = "beamcade-svg",
    .layout_bytes =
        sizeof(svg_request_t) + sizeof(svg_answer_t) + sizeof(svg_frame_t) + sizeof(segment_t),
};
