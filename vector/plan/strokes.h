// strokes.h: a picture as strokes, each of which lies within one part of its ranking.
#pragma once

#include "vector/plan/joiner.h"
#include "vector/plan/rank/ranking.h"

typedef struct {
    point_t at;
    colour_t colour; // of the line that arrives here
    float along;     // the length of the stroke up to here
    float salience;  // simplifying by less than this keeps the point
} stroke_point_t;

// Two or more points. A closed stroke's last point repeats its first; a dot's two are the same.
typedef struct {
    uint32_t first, count; // of its points
    float length;
    float extra_ink; // for each unit of that, if it is a speck
    uint32_t rank;   // 0 is the last to be dropped
    uint8_t tier;
    bool closed;
    bool measured; // its points' salience is known
} stroke_t;

// The strokes of one rank.
typedef struct {
    uint32_t strokes, segments; // the second counts the list's
    int32_t drawn_before;       // how many more of those were drawn last time than were dropped
} rank_tally_t;

// A zeroed one is empty.
typedef struct {
    stroke_t *items;
    size_t count, capacity;
    rank_tally_t *ranks;
    size_t rank_count, rank_capacity;
    size_t vital_count, normal_count; // the ranks begin with these, and scenery follows
    uint8_t first_tier, last_tier;
    stroke_point_t *points;
    size_t point_count, point_capacity;
} strokes_t;

void strokes_free(strokes_t *strokes);

// Lists the points of the joiner's strokes. `pasts` may be NULL. Returns false if memory runs out.
bool strokes_build(strokes_t *strokes, const joiner_t *joiner, const display_list_t *list,
                   const ranks_t *ranks, const segment_past_t *pasts);

// How many strokes rank below `kept`.
size_t strokes_within(const strokes_t *strokes, size_t kept);

// The most ranks that have no more than this many strokes between them.
size_t strokes_ranks_holding(const strokes_t *strokes, size_t count);

// How many ranks to keep so that the fewest segments change their fate. Of equally good counts
// it is the nearest to `kept`. It never cuts into the vital strokes.
size_t strokes_steady_count(const strokes_t *strokes, size_t kept);

// Works out the salience of a stroke's points, down to `finest`. Until then all of them are kept.
void strokes_measure(strokes_t *strokes, size_t index, float finest);
