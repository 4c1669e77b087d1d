#include "vector/display_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

void display_list_free(display_list_t *list)
{
    free(list->segments);
    *list = (display_list_t){ 0 };
}

void display_list_clear(display_list_t *list)
{
    list->count = 0;
    list->overflowed = false;
}

static bool make_room(display_list_t *list, size_t more)
{
    if (more > DISPLAY_LIST_MAX_SEGMENTS - list->count ||
        !ARRAY_RESERVE(list->segments, list->capacity, list->count + more)) {
        list->overflowed = true;
        return false;
    }
    return true;
}

void display_list_add_line(display_list_t *list, point_t from, point_t to, pen_t pen)
{
    if (make_room(list, 1)) {
        list->segments[list->count++] = (segment_t){ from, to, pen };
    }
}

void display_list_add_stroke(display_list_t *list, const point_t *points, size_t count, bool closed,
                             pen_t pen)
{
    const size_t lines = closed || count == 0 ? count : count - 1;
    if (make_room(list, lines)) {
        for (size_t i = 0; i < lines; i++) {
            list->segments[list->count++] = (segment_t){ points[i], points[(i + 1) % count], pen };
        }
    }
}

void display_list_append(display_list_t *list, const display_list_t *other)
{
    if (other->count > 0 && make_room(list, other->count)) {
        memcpy(list->segments + list->count, other->segments, other->count * sizeof(segment_t));
        list->count += other->count;
    }
}

bool display_list_equal(const display_list_t *a, const display_list_t *b)
{
    _Static_assert(sizeof(segment_t) == offsetof(segment_t, pen.layer) + 1, "it has no padding");
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->segments, b->segments, a->count * sizeof(segment_t)) == 0);
}

void display_list_transform(display_list_t *list, size_t first, const transform_t *transform,
                            colour_t tint)
{
    for (size_t i = first; i < list->count; i++) {
        segment_t *segment = &list->segments[i];
        const colour_t old = segment->pen.colour;
        segment->from = transform_point(transform, segment->from);
        segment->to = transform_point(transform, segment->to);
        segment->pen.colour = (colour_t){ old.r * tint.r, old.g * tint.g, old.b * tint.b };
    }
}

void display_list_clip(display_list_t *list, point_t low, point_t high)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        segment_t segment = list->segments[i];
        const bool is_dot = point_equal(segment.from, segment.to);
        const bool is_inside = clip_to_box(&segment.from, &segment.to, low, high);
        if (is_inside && (is_dot || !point_equal(segment.from, segment.to))) {
            list->segments[kept++] = segment;
        }
    }
    list->count = kept;
}
