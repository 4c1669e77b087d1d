// pieces.h: what a morph moves. A piece is a span of a segment in the one picture, and the span of
// a segment in the other that it becomes. On each side, the pieces cover the picture exactly once.
#pragma once

#include "vector/display_list.h"

typedef enum { SIDE_FROM, SIDE_TO, SIDES } side_t;

// `start` and `end` are shares of the way along the segment. The span may run backwards.
typedef struct {
    uint32_t segment;
    float start, end;
} span_t;

typedef struct {
    span_t spans[SIDES];
} piece_t;

// A zeroed one of either is empty.
typedef struct {
    piece_t *items;
    size_t count, capacity;
} pieces_t;

typedef struct {
    span_t *items;
    size_t count, capacity;
} span_row_t;

static inline side_t other_side(side_t side)
{
    return side == SIDE_FROM ? SIDE_TO : SIDE_FROM;
}

// Its ends are exact, so that spans which meet are joined when they are drawn.
static inline point_t segment_point(const segment_t *segment, float share)
{
    return share == 1 ? segment->to : point_lerp(segment->from, segment->to, share);
}

static inline segment_t span_segment(const display_list_t *list, span_t span)
{
    const segment_t *whole = &list->segments[span.segment];
    return (segment_t){ segment_point(whole, span.start), segment_point(whole, span.end),
                        whole->pen };
}

static inline float span_ink(const display_list_t *list, span_t span)
{
    return fabsf(span.end - span.start) * segment_ink(&list->segments[span.segment]);
}

// This and the next return false if memory runs out.
bool span_row_add(span_row_t *spans, span_t span);

// Adds the pieces that lay a row of spans on each side evenly along one another. Neither is empty.
bool pieces_zip(pieces_t *pieces, const display_list_t pictures[SIDES],
                const span_row_t rows[SIDES]);
