// polylines.h: a picture as strokes that can be measured along and cut anywhere.
#pragma once

#include "vector/morph/pieces.h"

typedef struct {
    span_t span; // a whole segment, either way round
    float along; // the stroke's ink up to its end
} polyline_step_t;

typedef struct {
    const display_list_t *list;
    const polyline_step_t *steps;
    uint32_t count;
    float ink;
    point_t centre; // of its ink
    bool closed;
    float key; // for whoever sorts them
} polyline_t;

// A zeroed one is empty.
typedef struct {
    polyline_t *items;
    size_t count;
    polyline_step_t *steps;
} polylines_t;

// A part of a polyline, between two amounts of its ink. On a closed polyline they may run past
// either end. It may run backwards.
typedef struct {
    const polyline_t *polyline;
    float start, end;
} stretch_t;

// Joins a list that is finite and not empty, and that must stay while the polylines are used.
// Returns false if memory runs out; they are to be freed in either case.
bool polylines_make(polylines_t *polylines, const display_list_t *list);
void polylines_free(polylines_t *polylines);

// The point that lies `share` of the way along a stretch.
point_t stretch_point(stretch_t stretch, float share);

// The corner that is nearest to a place on a polyline, if it is within `reach`; or else that place.
float polyline_corner_near(const polyline_t *polyline, float along, float reach);

// Replaces `spans` with those of a stretch: at least one. Returns false if memory runs out.
bool stretch_spans(stretch_t stretch, span_row_t *spans);
