// display_list.h: the line segments that make up one picture.
// Coordinates run from -1 to 1, y up. The caller owns the list; a zeroed one is empty.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "vector/colour.h"
#include "vector/geometry.h"

enum { DISPLAY_LIST_MAX_SEGMENTS = 2000000 };

// A dot is due as much light as a line of this length and the same colour.
#define DOT_INK_LENGTH 0.03f

// What an overloaded beam gives up first.
typedef enum {
    PRIORITY_SCENERY = -1, // stars, debris
    PRIORITY_NORMAL = 0,   // drawings, text
    PRIORITY_VITAL = 1,    // ships, shots, threats: never dropped
} priority_t;

typedef struct {
    colour_t colour;
    int16_t priority; // a priority_t, in a size that keeps a segment to 32 bytes
    uint8_t tier;     // 0 is served first. A higher tier gives way before it, whatever the priority
    uint8_t
        layer; // segments with the same number move together, and share their tier's time as one
} pen_t;

// A segment of no length is a dot.
typedef struct {
    point_t from, to;
    pen_t pen;
} segment_t;

typedef struct {
    segment_t *segments;
    size_t count, capacity;
    bool overflowed; // something was left out, for the limit or for lack of memory
} display_list_t;

static inline point_t segment_middle(const segment_t *segment)
{
    return point_lerp(segment->from, segment->to, 0.5f);
}

// The way from its start to its end.
static inline point_t segment_span(const segment_t *segment)
{
    return point_sub(segment->to, segment->from);
}

// The length of line that it is due light for; never 0.
static inline float segment_ink(const segment_t *segment)
{
    const float length = point_distance(segment->from, segment->to);
    return length > 0 ? length : DOT_INK_LENGTH;
}

void display_list_free(display_list_t *list);

// Empties the list and keeps its memory.
void display_list_clear(display_list_t *list);

// The functions that add are all or nothing. One that fails sets `overflowed`, so that a caller
// may draw a whole picture and check once.
void display_list_add_line(display_list_t *list, point_t from, point_t to, pen_t pen);

// Adds the lines between `count` points, and one back to the first point if `closed`.
void display_list_add_stroke(display_list_t *list, const point_t *points, size_t count, bool closed,
                             pen_t pen);

// Adds all of `other`, which must be a different list.
void display_list_append(display_list_t *list, const display_list_t *other);

// Whether the two have the same segments in the same order.
bool display_list_equal(const display_list_t *a, const display_list_t *b);

// Cuts off what lies outside a box. A line that only touches its edge does not become a dot.
void display_list_clip(display_list_t *list, point_t low, point_t high);

// Moves the segments from index `first` on, and multiplies their colours by `tint`.
void display_list_transform(display_list_t *list, size_t first, const transform_t *transform,
                            colour_t tint);
