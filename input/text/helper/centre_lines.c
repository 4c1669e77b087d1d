#include "input/text/helper/centre_lines.h"

#include <cairo.h>
#include <stdlib.h>

#include "input/trace/trace.h"
#include "vector/box.h"

enum { LEAST_EM_PX = 48, MOST_EM_PX = 160, WHOLE_TEXT_PX = 4096, MOST_SIDE_PX = 4096 };
enum { MARGIN_PX = 8 };

// In ems. A dot is drawn as a short upright line, as the stroke font's are.
static const float LARGEST_DOT = 0.25f, DOT_LINE = 0.06f;

static const float LEAST_DOT_ROUNDNESS = 0.745f;

static box_t bounds_of(const segment_t *edges, size_t count)
{
    box_t bounds = box_empty();
    for (size_t i = 0; i < count; i++) {
        box_include(&bounds, edges[i].to);
    }
    return bounds;
}

// 1 for a disc, 0.79 for a square, and negative for a hole.
static float roundness_of(const segment_t *edges, size_t count)
{
    float length = 0;
    for (size_t i = 0; i < count; i++) {
        length += point_distance(edges[i].from, edges[i].to);
    }
    return 4 * PI_F * contour_area(edges, count) / (length * length);
}

// Whether a contour is small, plump and clear of all others. It has no middle to follow.
static bool is_dot(const display_list_t *contours, size_t first, size_t count, box_t bounds)
{
    if (box_longer_side(bounds) > LARGEST_DOT ||
        roundness_of(contours->segments + first, count) < LEAST_DOT_ROUNDNESS) {
        return false;
    }
    for (size_t i = 0; i < contours->count; i++) {
        segment_t edge = contours->segments[i];
        const bool is_own = i >= first && i < first + count;
        if (!is_own && clip_to_box(&edge.from, &edge.to, bounds.low, bounds.high)) {
            return false;
        }
    }
    return true;
}

// Draws the dots, and copies the other contours to `rest`.
static void part_dots(const display_list_t *contours, display_list_t *rest, display_list_t *lines)
{
    for (size_t first = 0, count; first < contours->count; first += count) {
        count = contour_length(contours, first);
        const display_list_t contour = { .segments = contours->segments + first, .count = count };
        const box_t bounds = bounds_of(contour.segments, count);
        if (is_dot(contours, first, count, bounds)) {
            const point_t middle = point_lerp(bounds.low, bounds.high, 0.5f);
            const point_t half = { 0, DOT_LINE / 2 };
            display_list_add_line(lines, point_sub(middle, half), point_add(middle, half),
                                  contour.segments->pen);
        } else {
            display_list_append(rest, &contour);
        }
    }
}

static cairo_surface_t *paint(const display_list_t *contours, box_t bounds, float em_px)
{
    const point_t size = point_scale(point_sub(bounds.high, bounds.low), em_px);
    const int width = (int)ceilf(size.x), height = (int)ceilf(size.y);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, 0, height);
    cairo_scale(cairo, em_px, -em_px);
    cairo_translate(cairo, -bounds.low.x, -bounds.low.y);
    for (size_t i = 0; i < contours->count; i++) {
        const segment_t *edge = &contours->segments[i];
        if (i == 0 || !point_equal(edge[-1].to, edge->from)) {
            cairo_move_to(cairo, edge->from.x, edge->from.y);
        }
        cairo_line_to(cairo, edge->to.x, edge->to.y);
    }
    cairo_fill(cairo);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    return surface;
}

// Black on white. It has no pixels if memory runs out.
static bitmap_t bitmap_of(cairo_surface_t *surface)
{
    const unsigned char *ink = cairo_image_surface_get_data(surface);
    const size_t stride = (size_t)cairo_image_surface_get_stride(surface);
    bitmap_t bitmap = { .width = (size_t)cairo_image_surface_get_width(surface),
                        .height = (size_t)cairo_image_surface_get_height(surface) };
    bitmap.pixels = ink ? calloc(bitmap.width * bitmap.height, sizeof(rgba_t)) : NULL;
    for (size_t y = 0; bitmap.pixels && y < bitmap.height; y++) {
        for (size_t x = 0; x < bitmap.width; x++) {
            const uint8_t grey = UINT8_MAX - ink[y * stride + x];
            bitmap.pixels[y * bitmap.width + x] = (rgba_t){ grey, grey, grey, UINT8_MAX };
        }
    }
    return bitmap;
}

static bool trace_contours(const display_list_t *contours, float side, display_list_t *lines)
{
    box_t bounds = bounds_of(contours->segments, contours->count);
    const float em_px = fminf(clampf(WHOLE_TEXT_PX / side, LEAST_EM_PX, MOST_EM_PX),
                              MOST_SIDE_PX / box_longer_side(bounds));
    bounds = box_grown(bounds, MARGIN_PX / em_px);
    cairo_surface_t *surface = paint(contours, bounds, em_px);
    const bitmap_t bitmap = bitmap_of(surface);
    cairo_surface_destroy(surface);
    tracer_t *tracer = tracer_open((trace_options_t){ .mode = TRACE_CENTRE });
    const size_t first = lines->count;
    const bool traced = tracer && bitmap.pixels && tracer_trace(tracer, &bitmap, lines);
    tracer_close(tracer);
    free(bitmap.pixels);
    const transform_t to_ems = transform_make(bounds.low, 1 / em_px, 0);
    display_list_transform(lines, first, &to_ems, colour_grey(1));
    return traced;
}

bool centre_lines_add(const display_list_t *contours, float side, display_list_t *lines)
{
    display_list_t rest = { 0 };
    part_dots(contours, &rest, lines);
    const bool good = !rest.overflowed && (rest.count == 0 || trace_contours(&rest, side, lines));
    display_list_free(&rest);
    return good;
}
