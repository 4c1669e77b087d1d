#include "vector/plan/place.h"

#include "vector/plan/graph.h"

enum { NEIGHBOURS = 6 }; // in the list, on each side
static const float SHORTEST_PIECE = 0.001f;

static const point_t SCREEN_LOW = { -1, -1 }, SCREEN_HIGH = { 1, 1 };

// Anything dimmer or shorter than these is due no light that could be seen.
static const float FAINTEST = 1.0f / 65536, SHORTEST_LINE = 1e-7f;

static bool is_on_screen(point_t p)
{
    return fabsf(p.x) <= 1 && fabsf(p.y) <= 1;
}

// A line that only touches the edge must not turn into a dot, which is far brighter.
static bool clip_to_screen(point_t *from, point_t *to)
{
    if (point_equal(*from, *to)) {
        return is_on_screen(*from);
    }
    const bool inside = is_on_screen(*from) && is_on_screen(*to);
    if (!inside && !clip_to_box(from, to, SCREEN_LOW, SCREEN_HIGH)) {
        return false;
    }
    return point_distance(*from, *to) > SHORTEST_LINE;
}

bool place_segment(segment_t *segment)
{
    segment->pen.colour = colour_clamp(segment->pen.colour);
    return colour_brightness(segment->pen.colour) >= FAINTEST &&
           clip_to_screen(&segment->from, &segment->to);
}

bool place_reaches_edge(const segment_t *segment)
{
    const float edge = 1 - WELD_DISTANCE;
    return fabsf(segment->from.x) > edge || fabsf(segment->from.y) > edge ||
           fabsf(segment->to.x) > edge || fabsf(segment->to.y) > edge;
}

bool place_segments(display_list_t *placed, const display_list_t *list)
{
    display_list_clear(placed);
    for (size_t i = 0; i < list->count; i++) {
        segment_t segment = list->segments[i];
        if (place_segment(&segment)) {
            display_list_add_line(placed, segment.from, segment.to, segment.pen);
        }
    }
    return !placed->overflowed;
}

static bool ends_on(const segment_t *line, const segment_t *other)
{
    return point_segment_distance(line->from, other->from, other->to) < WELD_DISTANCE ||
           point_segment_distance(line->to, other->from, other->to) < WELD_DISTANCE;
}

bool place_meets_longer(const display_list_t *placed, size_t index, float length)
{
    const segment_t *line = &placed->segments[index];
    for (size_t i = index > NEIGHBOURS ? index - NEIGHBOURS : 0;
         i <= index + NEIGHBOURS && i < placed->count; i++) {
        const segment_t *other = &placed->segments[i];
        if (point_distance(other->from, other->to) >= length &&
            (ends_on(line, other) || ends_on(other, line))) {
            return true;
        }
    }
    return false;
}

// How far along a line, as a share of it, another one crosses it or ends on it; or INFINITY.
static float meeting(const segment_t *line, const segment_t *other)
{
    const point_t along = point_sub(line->to, line->from);
    const float from = point_cross(along, point_sub(other->from, line->from));
    const float to = point_cross(along, point_sub(other->to, line->from));
    const float touching = WELD_DISTANCE * WELD_DISTANCE * point_dot(along, along);
    const bool from_touches = from * from <= touching, to_touches = to * to <= touching;
    if (from_touches == to_touches && (from_touches || from * to > 0)) {
        return INFINITY;
    }
    const point_t at = point_lerp(other->from, other->to, clampf(from / (from - to), 0, 1));
    return point_dot(point_sub(at, line->from), along) / point_dot(along, along);
}

// The first meeting with a neighbour that is clearly past `passed` and before the end; or 1.
static float next_meeting(const display_list_t *list, size_t index, float passed)
{
    const segment_t *line = &list->segments[index];
    const float margin =
        SHORTEST_PIECE / fmaxf(point_distance(line->from, line->to), SHORTEST_PIECE);
    float first = 1;
    for (size_t i = index > NEIGHBOURS ? index - NEIGHBOURS : 0;
         i <= index + NEIGHBOURS && i < list->count; i++) {
        const segment_t *other = &list->segments[i];
        const float share = meeting(line, other);
        if (other->pen.priority == line->pen.priority && share > passed + margin &&
            share < 1 - margin && share < first) {
            first = share;
        }
    }
    return first;
}

bool place_split_meetings(display_list_t *split, const display_list_t *placed)
{
    display_list_clear(split);
    for (size_t i = 0; i < placed->count; i++) {
        const segment_t *line = &placed->segments[i];
        point_t from = line->from;
        float share = next_meeting(placed, i, 0);
        while (share < 1) {
            const point_t to = point_lerp(line->from, line->to, share);
            display_list_add_line(split, from, to, line->pen);
            from = to;
            share = next_meeting(placed, i, share);
        }
        display_list_add_line(split, from, line->to, line->pen);
    }
    return !split->overflowed;
}
