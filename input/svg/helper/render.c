#include "input/svg/helper/render.h"

#include <cairo-svg.h>
#include <gio/gio.h>
#include <librsvg/rsvg.h>

#include "input/svg/helper/crowd.h"
#include "input/svg/helper/masks.h"
#include "input/svg/helper/omissions.h"
#include "input/svg/helper/outline.h"

// cairo keeps 1/256 of a unit, so the page is made large.
static const double PAGE_UNITS = 4096;

// A file that gives no size at all is caught on a canvas this many of its own units wide.
static const double UNSIZED_CANVAS = 100000, UNSIZED_VIEWPORT = 1000, UNSIZED_SCALE = 16;

// Effects would turn shapes into bitmaps, and dashes would only multiply the beam's jumps.
static const char STYLE[] = "*{filter:none!important;mask:none!important;"
                            "mix-blend-mode:normal!important;stroke-dasharray:none!important}"
                            "image{display:none!important}";

typedef struct {
    RsvgRectangle viewport; // in the file's pixels
    double scale, margin;   // to the canvas
    box_t canvas;
} svg_page_t;

static svg_page_t page_of(RsvgHandle *handle)
{
    gboolean has_view_box;
    RsvgRectangle view_box;
    rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, &has_view_box, &view_box);
    double width = 0, height = 0;
    const bool has_size = rsvg_handle_get_intrinsic_size_in_pixels(handle, &width, &height);
    if (has_view_box && view_box.width > 0 && view_box.height > 0) {
        const double scale = PAGE_UNITS / fmax(view_box.width, view_box.height);
        width = view_box.width * scale;
        height = view_box.height * scale;
    } else if (!has_size || width <= 0 || height <= 0) {
        const double side = UNSIZED_CANVAS * UNSIZED_SCALE;
        return (svg_page_t){ { 0, 0, UNSIZED_VIEWPORT, UNSIZED_VIEWPORT },
                             UNSIZED_SCALE,
                             side / 2,
                             { { 0, 0 }, { (float)side, (float)side } } };
    }
    const double scale = PAGE_UNITS / fmax(width, height);
    return (svg_page_t){ { 0, 0, width, height },
                         scale,
                         0,
                         { { 0, 0 }, { (float)(width * scale), (float)(height * scale) } } };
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
    // Curves stay curves; this only coarsens the measuring of strokes, which nothing here needs.
    cairo_set_tolerance(cairo, PAGE_UNITS / 16);
    cairo_translate(cairo, page->margin, page->margin);
    cairo_scale(cairo, page->scale, page->scale);
    bool drawn = rsvg_handle_set_stylesheet(handle, (const guint8 *)STYLE, sizeof STYLE - 1, error);
    if (drawn) {
        drawn = rsvg_handle_render_document(handle, cairo, &page->viewport, error);
    }
    g_object_unref(handle);
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
    return drawn;
}

static bool is_gzip(bytes_t bytes)
{
    return bytes.size >= 2 && bytes.data[0] == '\x1f' && bytes.data[1] == '\x8b';
}

// Stops at the limit, however much more there is.
static bool unpack(bytes_t packed, GString *text, problem_t *problem)
{
    const gsize limit = (gsize)SVG_MAX_MEGABYTES << 20;
    GInputStream *memory =
        g_memory_input_stream_new_from_data(packed.data, (gssize)packed.size, NULL);
    GZlibDecompressor *gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    GInputStream *stream = g_converter_input_stream_new(memory, G_CONVERTER(gzip));
    gsize size = 0;
    g_string_set_size(text, limit + 1);
    const bool read = g_input_stream_read_all(stream, text->str, text->len, &size, NULL, NULL);
    g_string_truncate(text, size);
    g_object_unref(stream);
    g_object_unref(gzip);
    g_object_unref(memory);
    if (!read) {
        return FAIL(problem, "its compressed data is truncated or damaged; export it again");
    }
    if (size <= limit) {
        return true;
    }
    return FAIL(problem, "it unpacks to more than the limit of %d MB; simplify or split it",
                SVG_MAX_MEGABYTES);
}

// Replaces the text if librsvg should be given something else.
static bool prepare_tree(xml_tree_t *tree, GString **text, svg_losses_t *losses, problem_t *problem)
{
    if (!crowd_check_copies(tree, problem)) {
        return false;
    }
    const bool masked = masks_to_clips(tree), dense = crowd_is_dense(tree);
    omissions_find(tree, &losses->findings);
    if (dense) {
        losses->share_thinned = crowd_thin(tree);
    }
    if (masked || dense) {
        g_string_free(*text, TRUE);
        *text = xml_tree_write(tree);
    }
    return true;
}

static bytes_t bytes_in(const GString *text)
{
    return (bytes_t){ text->str, text->len };
}

// Fills the empty `text` with what librsvg is to draw.
static bool prepare(bytes_t bytes, GString **text, svg_losses_t *losses, problem_t *problem)
{
    if (!is_gzip(bytes)) {
        g_string_append_len(*text, bytes.data, (gssize)bytes.size);
    } else if (!unpack(bytes, *text, problem)) {
        return false;
    }
    xml_tree_t tree;
    bool good = true;
    if (xml_tree_parse(&tree, bytes_in(*text))) {
        good = prepare_tree(&tree, text, losses, problem);
    } else if (tree.swollen) {
        good = FAIL(problem, "its entities swell it past the limit of %d MB; save it as plain SVG",
                    XML_MAX_SWOLLEN_MEGABYTES);
    } else {
        // librsvg will draw it after all, or say what is wrong.
        findings_add(&losses->findings, FINDING_UNEXAMINED, 0);
    }
    xml_tree_free(&tree);
    return good;
}

static bool make_plain(bytes_t bytes, GString *plain, svg_page_t *page, problem_t *problem)
{
    GError *error = NULL;
    // With no base address, librsvg opens no other file and no URL.
    RsvgHandle *handle = rsvg_handle_new_from_data((const guint8 *)bytes.data, bytes.size, &error);
    if (handle) {
        rsvg_handle_set_dpi(handle, 96);
        *page = page_of(handle);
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

bool svg_render(bytes_t bytes, display_list_t *list, svg_losses_t *losses, problem_t *problem)
{
    GString *text = g_string_new(NULL), *plain = g_string_new(NULL);
    svg_page_t page = { 0 };
    scene_t scene = { 0 };
    *losses = (svg_losses_t){ 0 };
    bool good = prepare(bytes, &text, losses, problem);
    if (good) {
        good = make_plain(bytes_in(text), plain, &page, problem);
    }
    g_string_free(text, TRUE);
    if (good) {
        good = scene_read(&scene, bytes_in(plain), page.canvas, problem);
    }
    g_string_free(plain, TRUE);
    if (good && !outline_scene(&scene, paper_of(&page), list, problem)) {
        findings_explain(&losses->findings, problem);
        good = false;
    }
    scene_free(&scene);
    return good;
}
