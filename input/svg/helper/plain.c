#include "input/svg/helper/plain.h"

#include <cairo-svg.h>
#include <librsvg/rsvg.h>
#include <string.h>

// cairo keeps 1/256 of a unit, so the page is made large.
static const double PAGE_UNITS = 4096, FEWEST_PAGE_UNITS = 128;

// But Pango multiplies a font's size by the scale twice, and past 65535 it complains, and
// loses the font for later documents. This is that product for letters as tall as the page, with
// room to spare.
static const double LARGEST_FONT = 16000;

// Coordinates in larger units, or in those as much smaller than 1, would not be safe.
static const double LARGEST_UNIT = 1e6;

// Curves stay curves at any tolerance. A coarse one hurries the measuring of strokes, which nothing
// here needs, but cairo also puts its own dashes in the place of any that are finer than it.
// The larger a file, the more dashes cairo might have to measure.
static const double COARSE_TOLERANCE = 256, DASHED_TOLERANCE = 1, LARGE_DASHED_TOLERANCE = 8;
enum { LARGE_FILE_BYTES = 100000 };

// A file that gives no size at all is caught on a canvas this many of its own units wide.
static const double UNSIZED_CANVAS = 100000, UNSIZED_VIEWPORT = 1000, UNSIZED_SCALE = 8;

// Effects would turn shapes into bitmaps.
static const char STYLE[] = "*{filter:none!important;mask:none!important;"
                            "mix-blend-mode:normal!important}"
                            "image:not([" BITMAPS_TRACED "]){display:none!important}";

typedef struct {
    RsvgRectangle viewport; // in the file's pixels
    double scale, margin;   // to the canvas
    box_t canvas;
    double unit; // of the canvas, in those that the file draws in
    double tolerance;
} svg_page_t;

// From the file's units to the canvas's, for a page whose longer side is this many of the former.
static double scale_for(double side)
{
    const double units = sqrt(LARGEST_FONT * side);
    return fmax(FEWEST_PAGE_UNITS, fmin(units, PAGE_UNITS)) / side;
}

static svg_page_t sized_page(double width, double height, double scale, double unit)
{
    return (svg_page_t){ .viewport = { 0, 0, width, height },
                         .scale = scale,
                         .canvas.high = { (float)(width * scale), (float)(height * scale) },
                         .unit = fmax(1 / LARGEST_UNIT, fmin(unit, LARGEST_UNIT)) };
}

static svg_page_t page_of(RsvgHandle *handle)
{
    gboolean has_view_box;
    RsvgRectangle view_box;
    rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, &has_view_box, &view_box);
    double width = 0, height = 0;
    const bool has_size = rsvg_handle_get_intrinsic_size_in_pixels(handle, &width, &height);
    if (has_view_box && view_box.width > 0 && view_box.height > 0) {
        const double side = fmax(view_box.width, view_box.height), scale = scale_for(side);
        return sized_page(view_box.width * scale, view_box.height * scale, 1, 1 / scale);
    }
    if (has_size && width > 0 && height > 0) {
        const double scale = scale_for(fmax(width, height));
        return sized_page(width, height, scale, 1 / scale);
    }
    const double side = UNSIZED_CANVAS * UNSIZED_SCALE;
    return (svg_page_t){ .viewport = { 0, 0, UNSIZED_VIEWPORT, UNSIZED_VIEWPORT },
                         .scale = UNSIZED_SCALE,
                         .margin = side / 2,
                         .canvas.high = { (float)side, (float)side },
                         .unit = 1 / UNSIZED_SCALE };
}

// What a background of 100% covers, on the canvas.
static box_t paper_of(const svg_page_t *page)
{
    const point_t low = { (float)page->margin, (float)page->margin };
    const point_t size = { (float)page->viewport.width, (float)page->viewport.height };
    return (box_t){ low, point_add(low, point_scale(size, (float)page->scale)) };
}

static cairo_status_t collect(void *text, const unsigned char *data, unsigned length)
{
    g_string_append_len(text, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

// Takes over the handle, so as to free it before cairo needs its own memory.
static bool draw_as_plain_paths(RsvgHandle *handle, const svg_page_t *page, GString *plain,
                                GError **error)
{
    cairo_surface_t *surface = cairo_svg_surface_create_for_stream(
        collect, plain, ceilf(page->canvas.high.x), ceilf(page->canvas.high.y));
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    cairo_surface_set_fallback_resolution(surface, 0.01, 0.01);
    cairo_t *cairo = cairo_create(surface);
    // cairo keeps the union of all that is drawn, which takes quadratic time unless it is one box.
    cairo_set_source_rgba(cairo, 0, 0, 0, SCENE_FAINTEST / 2);
    cairo_paint(cairo);
    cairo_set_tolerance(cairo, page->tolerance);
    cairo_translate(cairo, page->margin, page->margin);
    cairo_scale(cairo, page->scale, page->scale);
    bool drawn = rsvg_handle_set_stylesheet(handle, (const guint8 *)STYLE, sizeof STYLE - 1, error);
    if (drawn) {
        drawn = rsvg_handle_render_document(handle, cairo, &page->viewport, error);
    }
    g_object_unref(handle);
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    if (cairo_surface_status(surface) == CAIRO_STATUS_NO_MEMORY) {
        g_string_truncate(plain, 0); // so that it is refused as too complex
    }
    cairo_surface_destroy(surface);
    return drawn;
}

static bool may_have_dashes(const GString *text)
{
    static const char NAME[] = "dasharray";
    for (const char *at = strstr(text->str, NAME); at; at = strstr(at, NAME)) {
        at += strlen(NAME);
        if (!g_str_has_prefix(at + strspn(at, " :='\""), "none")) {
            return true;
        }
    }
    return strlen(text->str) < text->len; // UTF-16, which was not searched
}

static double tolerance_for(const GString *text)
{
    if (!may_have_dashes(text)) {
        return COARSE_TOLERANCE;
    }
    return text->len < LARGE_FILE_BYTES ? DASHED_TOLERANCE : LARGE_DASHED_TOLERANCE;
}

static bool make_plain(const GString *text, GString *plain, svg_page_t *page, problem_t *problem)
{
    GError *error = NULL;
    // With no base address, librsvg opens no other file and no URL.
    RsvgHandle *handle = rsvg_handle_new_from_data((const guint8 *)text->str, text->len, &error);
    if (handle) {
        rsvg_handle_set_dpi(handle, 96);
        *page = page_of(handle);
        page->tolerance = tolerance_for(text) * fmin(box_longer_side(page->canvas) / PAGE_UNITS, 1);
        if (draw_as_plain_paths(handle, page, plain, &error)) {
            return true;
        }
    }
    const char *reason = "librsvg gives no reason";
    if (error) {
        reason = g_strchomp(error->message);
    }
    problem_set(problem, "it is truncated or is not valid SVG (%s); export it again", reason);
    g_clear_error(&error);
    return false;
}

bool plain_draw(const GString *document, const bitmaps_t *bitmaps, scene_t *scene,
                plain_layout_t *layout, problem_t *problem)
{
    GString *plain = g_string_new(NULL);
    svg_page_t page = { 0 };
    bool good = make_plain(document, plain, &page, problem);
    if (good) {
        const float unit = (float)page.unit, corner = (float)-page.margin * unit;
        *layout =
            (plain_layout_t){ paper_of(&page), { { unit, 0 }, { 0, unit }, { corner, corner } } };
        good = scene_read(scene, xml_bytes(plain), page.canvas, bitmaps, problem);
    }
    g_string_free(plain, TRUE);
    return good;
}
