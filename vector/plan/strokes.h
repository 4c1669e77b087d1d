// strokes.h: a picture as strokes, ranked by how much each would be missed.
#pragma once

#include "vector/plan/joiner.h"

typedef struct {
    point_t at;
    colour_t colour; // of the line that arrives here
    float along;     // the length of the stroke up to here
    float salience;  // simplifying by less than this keeps the point
} stroke_point_t;

// What the last picture did with a stroke that has not moved. Near equals rank in this order.
typedef enum { FATE_DRAWN, FATE_UNKNOWN, FATE_DROPPED, FATES } fate_t;

// Two or more points. A closed stroke's last point repeats its first; a dot's two are the same.
typedef struct {
    uint32_t first, count; // of its points
    uint32_t segments;     // how many of the list's it stands for
    float length;
    priority_t priority;
    fate_t fate;
    uint32_t rank; // 0 is the last to be dropped
    bool closed;
    bool measured; // its points' salience is known
} stroke_t;

// A zeroed one is empty.
typedef struct {
    stroke_t *items;
    size_t count, capacity;
    uint32_t *by_rank;
    size_t rank_capacity;
    size_t vital_count, normal_count; // the ranks begin with these, and scenery follows
    stroke_point_t *points;
    size_t point_count, point_capacity;
} strokes_t;

void strokes_free(strokes_t *strokes);

// Lists the points of the joiner's strokes. They rank by priority, then by length, then by fate,
// then by place in the list; while the joins are unchanged, so are the ranks. `pasts` may be NULL.
// Returns false if memory runs out.
bool strokes_build(strokes_t *strokes, const joiner_t *joiner, const display_list_t *list,
                   const segment_past_t *pasts);

// How many strokes to keep so that the fewest segments change their fate. Of equally good counts
// it is the nearest to `kept`. It never cuts into the vital strokes.
size_t strokes_steady_count(const strokes_t *strokes, size_t kept);

// Works out the salience of a stroke's points, down to `finest`. Until then all of them are kept.
void strokes_measure(strokes_t *strokes, size_t index, float finest);
