#include "tests/support/painter.h"

#include "input/trace/raster.h"
#include "tests/support/test.h"

figure_t figure_disc(point_t centre, float radius_px)
{
    return (figure_t){ { centre }, 1, radius_px };
}

figure_t figure_box(point_t low, point_t high)
{
    return (figure_t){ { low, { high.x, low.y }, high, { low.x, high.y } }, 4, 0 };
}

figure_t figure_line(point_t from, point_t to, float width_px)
{
    return (figure_t){ { from, to }, 2, width_px / 2 };
}

figure_t figure_star(point_t centre, float outer_px, float inner_px, size_t corners,
                     float angle_rad)
{
    figure_t star = { .count = corners };
    for (size_t i = 0; i < corners; i++) {
        const transform_t turn = transform_make(centre, i % 2 ? inner_px : outer_px,
                                                angle_rad + 2 * PI_F * (float)i / (float)corners);
        star.points[i] = transform_point(&turn, (point_t){ 1, 0 });
    }
    return star;
}

float figure_distance(const figure_t *figure, point_t p)
{
    const bool is_filled = figure->radius_px == 0;
    float least = point_distance(p, figure->points[0]);
    bool is_inside = false;
    for (size_t i = is_filled ? 0 : 1; i < figure->count; i++) {
        const point_t a = figure->points[(i + figure->count - 1) % figure->count],
                      b = figure->points[i];
        least = fminf(least, point_segment_distance(p, a, b));
        if (is_filled && (a.y > p.y) != (b.y > p.y)) {
            is_inside ^= p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
        }
    }
    return is_inside ? -least : least - figure->radius_px;
}

bitmap_t painter_start(size_t width, size_t height, rgba_t background)
{
    bitmap_t bitmap;
    assert_true(bitmap_make(&bitmap, width, height, "painting", &(problem_t){ "" }));
    for (size_t i = 0; i < width * height; i++) {
        bitmap.pixels[i] = background;
    }
    return bitmap;
}

static rgba_t laid_over(rgba_t top, float cover, rgba_t below)
{
    const float upper = cover * (float)top.a, lower = (float)below.a * (1 - upper / UINT8_MAX);
    const float share = upper / (upper + lower);
    return (rgba_t){ byte_of((float)below.r + share * (float)(top.r - below.r)),
                     byte_of((float)below.g + share * (float)(top.g - below.g)),
                     byte_of((float)below.b + share * (float)(top.b - below.b)),
                     byte_of(upper + lower) };
}

static void paint_sharply(bitmap_t *bitmap, const figure_t *figure, rgba_t colour, float sharpness)
{
    for (size_t row = 0; row < bitmap->height; row++) {
        for (size_t x = 0; x < bitmap->width;) {
            const point_t at = { (float)x + 0.5f, (float)(bitmap->height - row) - 0.5f };
            const float distance = figure_distance(figure, at);
            const float cover = clampf(0.5f - sharpness * distance, 0, 1);
            // Pixels that are nearer than the outline are covered alike.
            for (const size_t end = x + (size_t)fmaxf(1, fabsf(distance));
                 x < end && x < bitmap->width; x++) {
                rgba_t *pixel = &bitmap->pixels[row * bitmap->width + x];
                *pixel = cover > 0 ? laid_over(colour, cover, *pixel) : *pixel;
            }
        }
    }
}

void paint(bitmap_t *bitmap, figure_t figure, rgba_t colour)
{
    paint_sharply(bitmap, &figure, colour, 1);
}

void paint_aliased(bitmap_t *bitmap, figure_t figure, rgba_t colour)
{
    paint_sharply(bitmap, &figure, colour, 1e6f);
}

static void lighten(rgba_t *pixel, float levels)
{
    *pixel = (rgba_t){ byte_of((float)pixel->r + levels), byte_of((float)pixel->g + levels),
                       byte_of((float)pixel->b + levels), pixel->a };
}

void paint_noise(bitmap_t *bitmap, float levels, uint64_t *seed)
{
    for (size_t i = 0; i < bitmap->width * bitmap->height; i++) {
        lighten(&bitmap->pixels[i], random_between(seed, -levels, levels));
    }
}

void paint_scenery(bitmap_t *bitmap)
{
    const float scale = 200 / (float)bitmap->width;
    for (size_t row = 0; row < bitmap->height; row++) {
        for (size_t column = 0; column < bitmap->width; column++) {
            const float x = scale * (float)column, y = scale * (float)row;
            const float hills = sinf(x / 23) + sinf(y / 17 + x / 41);
            const float texture = sinf(x + 2 * sinf(y / 2)) * sinf(1.2f * y + 2 * sinf(x / 3));
            lighten(&bitmap->pixels[row * bitmap->width + column], 28 * hills + 12 * texture);
        }
    }
}

display_list_t trace_and_free(bitmap_t *bitmap, trace_mode_t mode)
{
    display_list_t list = { 0 };
    tracer_t *tracer = tracer_open((trace_options_t){ .mode = mode });
    assert_non_null(tracer);
    assert_true(tracer_trace(tracer, bitmap, &list));
    tracer_close(tracer);
    bitmap_free(bitmap);
    return list;
}

static float distance_to(const segment_t *segment, point_t p)
{
    return point_segment_distance(p, segment->from, segment->to);
}

static const segment_t *nearest_to(const display_list_t *list, point_t p)
{
    assert_true(list->count > 0);
    const segment_t *nearest = list->segments;
    for (size_t i = 1; i < list->count; i++) {
        if (distance_to(&list->segments[i], p) < distance_to(nearest, p)) {
            nearest = &list->segments[i];
        }
    }
    return nearest;
}

float lines_distance(const display_list_t *list, point_t p)
{
    return distance_to(nearest_to(list, p), p);
}

float lines_stray(const display_list_t *list, const figure_t *figure)
{
    assert_true(list->count > 0);
    float most = 0;
    for (size_t i = 0; i < list->count; i++) {
        for (int quarter = 0; quarter <= 4; quarter++) {
            const point_t at =
                point_lerp(list->segments[i].from, list->segments[i].to, (float)quarter / 4);
            most = fmaxf(most, fabsf(figure_distance(figure, at)));
        }
    }
    return most;
}

colour_t lines_colour_at(const display_list_t *list, point_t p)
{
    return nearest_to(list, p)->pen.colour;
}

size_t lines_meeting_near(const display_list_t *list, point_t p)
{
    const segment_t *nearest = nearest_to(list, p);
    const point_t end = point_distance(nearest->from, p) < point_distance(nearest->to, p)
                            ? nearest->from
                            : nearest->to;
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        count += point_equal(list->segments[i].from, end) || point_equal(list->segments[i].to, end);
    }
    return count;
}
