#include "input/text/helper/glyph_lines.h"

#include <pango/pangocairo.h>

#include "input/text/helper/centre_lines.h"
#include "input/text/helper/font_choice.h"
#include "input/text/helper/merge.h"

// It bounds the work on one shape, and is more than any word has.
enum { MOST_JOINED_GLYPHS = 100 };

// cairo keeps a path to 1/256 of a pixel, so it is made at this multiple of the shaping size.
enum { PATH_ZOOM = 8 };

// In ems.
static const float TOUCHING = 0.01f, COARSEST_CURVE = 0.01f;

// How far a curve may stray, as a share of the whole text's size.
static const float CURVE_ERROR = 3e-4f;

static int by_line_and_left(const void *a, const void *b)
{
    const placed_glyph_t *first = a, *second = b;
    if (first->line != second->line) {
        return first->line < second->line ? -1 : 1;
    }
    return (first->ink.low.x > second->ink.low.x) - (first->ink.low.x < second->ink.low.x);
}

static size_t count_joined(const placed_glyph_t *glyphs, size_t available)
{
    float right = glyphs->ink.high.x;
    size_t count = 1;
    while (count < MIN(available, MOST_JOINED_GLYPHS) && glyphs[count].line == glyphs->line &&
           glyphs[count].ink.low.x <= right + TOUCHING) {
        right = fmaxf(right, glyphs[count].ink.high.x);
        count++;
    }
    return count;
}

// Fonts differ in which way they go round the ink.
static void put_ink_on_left(segment_t *edges, size_t count)
{
    const float area = contour_area(edges, count);
    for (size_t i = 0; area < 0 && 2 * i < count; i++) {
        const segment_t early = edges[i], late = edges[count - 1 - i];
        edges[i] = (segment_t){ late.to, late.from, late.pen };
        edges[count - 1 - i] = (segment_t){ early.to, early.from, early.pen };
    }
}

// Adds closed contours, measured from `origin`.
static void add_contours(cairo_t *cairo, const placed_glyph_t *glyph, point_t origin,
                         display_list_t *contours)
{
    cairo_new_path(cairo);
    cairo_set_scaled_font(cairo, pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(glyph->font)));
    cairo_glyph_path(cairo, &(cairo_glyph_t){ .index = glyph->index }, 1);
    cairo_path_t *path = cairo_copy_path_flat(cairo);
    const point_t offset = point_sub(glyph->origin, origin);
    const size_t first = contours->count;
    point_t start = offset, last = offset;
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *step = &path->data[i];
        point_t next = start;
        if (step->header.type != CAIRO_PATH_CLOSE_PATH) {
            next = point_add(offset, (point_t){ (float)step[1].point.x / SHAPING_EM_PX,
                                                (float)-step[1].point.y / SHAPING_EM_PX });
        }
        if (step->header.type == CAIRO_PATH_MOVE_TO) {
            start = next;
        } else if (!point_equal(last, next)) {
            display_list_add_line(contours, last, next, LETTERING_PEN);
        }
        last = next;
    }
    cairo_path_destroy(path);
    if (contours->count > first) {
        put_ink_on_left(contours->segments + first, contours->count - first);
    }
}

static cairo_t *open_path_maker(float tolerance)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    cairo_scale(cairo, PATH_ZOOM, PATH_ZOOM);
    cairo_set_tolerance(cairo, tolerance * SHAPING_EM_PX * PATH_ZOOM);
    return cairo;
}

bool glyph_lines_add(const page_t *page, trace_mode_t mode, display_list_t *lines)
{
    g_array_sort(page->glyphs, by_line_and_left);
    cairo_t *cairo = open_path_maker(fminf(CURVE_ERROR * page->side, COARSEST_CURVE));
    display_list_t contours = { 0 };
    bool good = true;
    for (size_t first = 0, count; good && first < page->glyphs->len; first += count) {
        const placed_glyph_t *joined = &g_array_index(page->glyphs, placed_glyph_t, first);
        count = count_joined(joined, page->glyphs->len - first);
        display_list_clear(&contours);
        for (size_t i = 0; i < count; i++) {
            add_contours(cairo, &joined[i], joined->origin, &contours);
        }
        const size_t before = lines->count;
        good = !contours.overflowed;
        if (mode == TRACE_CENTRE) {
            good &= centre_lines_add(&contours, page->side, lines);
        } else {
            merge_contours(&contours, lines);
        }
        const transform_t move = transform_make(joined->origin, 1, 0);
        display_list_transform(lines, before, &move, colour_grey(1));
    }
    display_list_free(&contours);
    cairo_destroy(cairo);
    return good;
}
