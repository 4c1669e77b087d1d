#include "vector/plan/place.h"

#include "vector/plan/graph.h"

enum { TEE_NEIGHBOURS = 6 }; // on each side

static const point_t SCREEN_LOW = { -1, -1 }, SCREEN_HIGH = { 1, 1 };

// A 16-bit converter shows nothing dimmer.
static const float FAINTEST = 1.0f / 65536;

static bool is_on_screen(point_t p)
{
    return fabsf(p.x) <= 1 && fabsf(p.y) <= 1;
}

// A line that only touches the edge must not turn into a dot, which is far brighter.
static bool clip_to_screen(point_t *from, point_t *to)
{
    return (is_on_screen(*from) && is_on_screen(*to)) ||
           (clip_to_box(from, to, SCREEN_LOW, SCREEN_HIGH) && !point_equal(*from, *to));
}

bool place_segments(display_list_t *placed, const display_list_t *list)
{
    display_list_clear(placed);
    for (size_t i = 0; i < list->count; i++) {
        segment_t segment = list->segments[i];
        const colour_t given = segment.pen.colour;
        segment.pen.colour =
            (colour_t){ clampf(given.r, 0, 1), clampf(given.g, 0, 1), clampf(given.b, 0, 1) };
        if (colour_brightness(segment.pen.colour) >= FAINTEST &&
            clip_to_screen(&segment.from, &segment.to)) {
            display_list_add_line(placed, segment.from, segment.to, segment.pen);
        }
    }
    return !placed->overflowed;
}

static bool lies_within(point_t p, point_t from, point_t to)
{
    const point_t along = point_sub(to, from), offset = point_sub(p, from);
    const float squared = point_dot(along, along), across = point_cross(along, offset);
    const float ahead = point_dot(along, offset), margin = 8 * WELD_DISTANCE;
    return across * across < WELD_DISTANCE * WELD_DISTANCE * squared &&
           ahead > margin * sqrtf(squared) && squared - ahead > margin * sqrtf(squared);
}

// Where the rest of a line, from `from` on, first meets a neighbour's end; or its own end.
static point_t next_tee(const display_list_t *list, size_t index, point_t from)
{
    const segment_t *line = &list->segments[index];
    point_t to = line->to;
    for (size_t i = index > TEE_NEIGHBOURS ? index - TEE_NEIGHBOURS : 0;
         i <= index + TEE_NEIGHBOURS && i < list->count; i++) {
        const segment_t *other = &list->segments[i];
        if (other->pen.priority == line->pen.priority && !point_equal(other->from, other->to)) {
            to = lies_within(other->from, from, to) ? other->from : to;
            to = lies_within(other->to, from, to) ? other->to : to;
        }
    }
    return to;
}

bool place_split_tees(display_list_t *split, const display_list_t *placed)
{
    display_list_clear(split);
    for (size_t i = 0; i < placed->count; i++) {
        const segment_t *line = &placed->segments[i];
        point_t from = line->from;
        do {
            const point_t to = next_tee(placed, i, from);
            display_list_add_line(split, from, to, line->pen);
            from = to;
        } while (!point_equal(from, line->to));
    }
    return !split->overflowed;
}
