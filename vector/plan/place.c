#include "vector/plan/place.h"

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
