// spans.h: cuts a run of points into the fewest spans that are straight enough, and finds where
// their lines meet.
#pragma once

#include "input/trace/pieces.h"

typedef struct {
    point_t at, along; // `along` is a unit vector
} line_t;

typedef struct {
    size_t first, last; // each span starts at the point where the last one ended
    line_t line;
    bool is_held;
    piece_t held; // from the last frame of a film
} span_t;

// It starts zeroed, and keeps its memory from one path to the next.
typedef struct {
    const path_point_t *points;
    float tolerance_px;
    float noise_px, waver_px, blunt_px; // as the path's
    struct moments *sums;
    size_t sum_capacity;
    span_t *spans;
    size_t count, capacity;
    bool failed; // memory ran out
} spans_t;

void spans_free(spans_t *spans);

// Starts on a new run, with no spans. Returns false if memory runs out.
bool spans_begin(spans_t *spans, const path_point_t *points, size_t count);

void spans_add(spans_t *spans, span_t span);

// Adds the spans that cover the points from `first` to `last`.
void spans_cover(spans_t *spans, size_t first, size_t last);

// There must be some.
const span_t *spans_longest(const spans_t *spans);

// Takes out short spans that only cut off a corner, and joins those that then lie in line.
void spans_sharpen(spans_t *spans);

// The same for spans that go once round a ring, whose points must go on for three more turns.
void spans_sharpen_ring(spans_t *spans);

// Where one span ends and the next begins.
point_t spans_joint(const spans_t *spans, const span_t *before, const span_t *after);

point_t line_nearest(line_t line, point_t p);
