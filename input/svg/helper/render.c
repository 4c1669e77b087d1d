#include "input/svg/helper/render.h"

#include <gio/gio.h>

#include "input/svg/helper/crowd.h"
#include "input/svg/helper/hints.h"
#include "input/svg/helper/masks.h"
#include "input/svg/helper/omissions.h"
#include "input/svg/helper/outline.h"
#include "input/svg/helper/plain.h"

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
static bool prepare_tree(xml_tree_t *tree, GString **text, page_t *page, svg_losses_t *losses,
                         problem_t *problem)
{
    if (!crowd_check_copies(tree, problem)) {
        return false;
    }
    const bool masked = masks_to_clips(tree), dense = crowd_is_dense(tree);
    omissions_find(tree, &losses->findings);
    const bool measured = hints_send_path_lengths(tree);
    if (dense) {
        losses->share_thinned = crowd_thin(tree);
    }
    page->tint = hints_page_tint(tree);
    if (masked || measured || dense) {
        g_string_free(*text, TRUE);
        *text = xml_tree_write(tree);
    }
    return true;
}

// Fills the empty `text` with what librsvg is to draw.
static bool prepare(bytes_t bytes, GString **text, page_t *page, svg_losses_t *losses,
                    problem_t *problem)
{
    if (!is_gzip(bytes)) {
        g_string_append_len(*text, bytes.data, (gssize)bytes.size);
    } else if (!unpack(bytes, *text, problem)) {
        return false;
    }
    xml_tree_t tree;
    bool good = true;
    if (xml_tree_parse(&tree, xml_bytes(*text))) {
        good = prepare_tree(&tree, text, page, losses, problem);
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

static bool draw(const GString *text, page_t page, display_list_t *list, findings_t *findings,
                 problem_t *problem)
{
    scene_t scene = { 0 };
    plain_layout_t layout;
    bool good = plain_draw(text, &scene, &layout, problem);
    if (good) {
        page.box = layout.page;
        good = outline_scene(&scene, &page, list, findings, problem);
    }
    if (good) {
        layout.to_file.y_axis.y *= -1;
        layout.to_file.origin.y *= -1;
        display_list_transform(list, 0, &layout.to_file, colour_grey(1));
    }
    scene_free(&scene);
    return good;
}

bool svg_render(bytes_t bytes, display_list_t *list, svg_losses_t *losses, problem_t *problem)
{
    GString *text = g_string_new(NULL);
    page_t page = { 0 };
    *losses = (svg_losses_t){ 0 };
    bool good = prepare(bytes, &text, &page, losses, problem);
    if (good) {
        good = draw(text, page, list, &losses->findings, problem);
    }
    g_string_free(text, TRUE);
    if (good && list->count == 0) {
        problem_set(problem, "it has no visible lines or shapes on its page");
        findings_explain(&losses->findings, problem);
        findings_add(&losses->findings, FINDING_EMPTY, 0);
        good = false;
    }
    return good;
}
