#include "input/svg/helper/shading.h"

#include "input/ink.h"

static const float NEARLY_BLACK = 0.2f;

// A piece of line spans this much change in any primary, so it is wrong by at most half of it.
static const float COLOUR_STEP = 0.125f;

// In the lines' units.
static const float SAMPLE_SPACING = 4;

// A gradient that would add more pieces than this to a shape repeats too finely to be seen.
enum { MOST_EXTRA_PIECES = 400, MOST_SAMPLES = 1024 };

// A shape that fades out all round is a shadow or a sheen, unless it is this opaque on the whole.
// It has faded out if its edge has under the last share of that opacity.
static const float FAINTEST_GREY_GLOW = 0.4f, FAINTEST_GLOW = 0.1f, FADED_SHARE = 0.25f;

colour_t shading_at(const svg_paint_t *paint, point_t on_page)
{
    const tint_t tint = paint_at(paint, on_page);
    // A colour that darkens to black keeps its hue, and does not turn white at the last.
    const bool is_black = ink_is_grey(tint.srgb) && colour_brightness(tint.srgb) < NEARLY_BLACK;
    return ink_colour(is_black ? paint->srgb : tint.srgb, tint.opacity);
}

static void add_piece(const svg_paint_t *paint, const transform_t *to_page, point_t from,
                      point_t to, display_list_t *list)
{
    const colour_t colour = shading_at(paint, transform_point(to_page, point_lerp(from, to, 0.5f)));
    if (colour_brightness(colour) >= SCENE_FAINTEST) {
        display_list_add_line(list, from, to, (pen_t){ .colour = colour });
    }
}

static void add_shaded(const svg_paint_t *paint, const transform_t *to_page, const segment_t *line,
                       display_list_t *list)
{
    const float length = point_distance(line->from, line->to);
    const float steps = clampf(floorf(length / SAMPLE_SPACING), 1, MOST_SAMPLES);
    point_t start = line->from;
    colour_t first = { 0 };
    for (int i = 0; i < (int)steps && steps > 1; i++) {
        const point_t at = point_lerp(line->from, line->to, ((float)i + 0.5f) / steps);
        const colour_t colour = shading_at(paint, transform_point(to_page, at));
        if (i == 0) {
            first = colour;
        } else if (colours_apart(colour, first) > COLOUR_STEP) {
            const point_t end = point_lerp(line->from, line->to, (float)i / steps);
            add_piece(paint, to_page, start, end, list);
            start = end;
            first = colour;
        }
    }
    add_piece(paint, to_page, start, line->to, list);
}

// Its edge is the list from `first` on.
static bool is_glow(const svg_paint_t *paint, const display_list_t *list, size_t first)
{
    bool faded = paint->gradient->radial &&
                 paint->opacity >= (ink_is_grey(paint->srgb) ? FAINTEST_GREY_GLOW : FAINTEST_GLOW);
    for (size_t i = first; faded && i < list->count; i++) {
        faded = colour_brightness(list->segments[i].pen.colour) < FADED_SHARE * paint->opacity;
    }
    return faded;
}

// Returns false, with nothing added, if its mean colour would serve better.
static bool add_gradient(const svg_paint_t *paint, const transform_t *to_page,
                         const display_list_t *lines, display_list_t *list)
{
    const size_t first = list->count, most = first + 2 * lines->count + MOST_EXTRA_PIECES;
    for (size_t i = 0; i < lines->count && list->count <= most; i++) {
        add_shaded(paint, to_page, &lines->segments[i], list);
    }
    if (list->count > most || is_glow(paint, list, first)) {
        list->count = first;
        return false;
    }
    return true;
}

void shading_add(const svg_paint_t *paint, const transform_t *to_page, const display_list_t *lines,
                 display_list_t *list)
{
    list->overflowed |= lines->overflowed;
    if (paint->gradient && add_gradient(paint, to_page, lines, list)) {
        return;
    }
    const pen_t pen = { .colour = ink_colour(paint->srgb, paint->opacity) };
    for (size_t i = 0; i < lines->count; i++) {
        display_list_add_line(list, lines->segments[i].from, lines->segments[i].to, pen);
    }
}
