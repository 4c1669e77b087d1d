#include "input/svg/helper/document.h"

#include <gio/gio.h>

#include "input/svg/helper/crowd.h"
#include "input/svg/helper/hints.h"
#include "input/svg/helper/masks.h"
#include "input/svg/helper/omissions.h"
#include "input/svg/helper/text_path.h"
#include "input/svg/helper/time_limit.h"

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

static void free_text(void *text)
{
    g_string_free(text, TRUE);
}

// Whether its elements may be renamed or taken apart, for which they must carry their own styles.
static bool may_be_rebuilt(const xml_tree_t *tree, const styles_t *styles)
{
    bool found = styles_have_keyframes(styles);
    for (guint i = 0; i < tree->nodes->len && !found; i++) {
        const xml_node_t *node = tree->nodes->pdata[i];
        found = xml_is_named(node, "textPath") || flip_book_may_start_at(node);
    }
    return found;
}

// Replaces a page with its tree, if that has `changed` or has to be thinned.
static void write_page(document_t *document, guint page, xml_tree_t *tree, bool changed)
{
    const bool dense = crowd_is_dense(tree);
    if (dense) {
        document->losses.share_thinned = fmaxf(document->losses.share_thinned, crowd_thin(tree));
    }
    if (changed || dense) {
        free_text(document->pages->pdata[page]);
        document->pages->pdata[page] = xml_tree_write(tree);
    }
}

static bool write_frames(document_t *document, const flip_book_t *book, xml_tree_t *tree,
                         int limit_s, problem_t *problem)
{
    g_ptr_array_set_size(document->pages, 0);
    bool good = flip_book_write(book, tree, document->pages, document->frames, problem);
    for (guint i = 0; good && i < document->pages->len; i++) {
        time_limit_renew(limit_s);
        xml_tree_t frame;
        if (xml_tree_parse(&frame, xml_bytes(document->pages->pdata[i]))) {
            good = crowd_check_copies(&frame, problem);
            write_page(document, i, &frame, false);
        }
        xml_tree_free(&frame);
    }
    if (document->frames->len == 1) {
        g_array_set_size(document->frames, 0);
    }
    return good;
}

static bool rebuild(document_t *document, xml_tree_t *tree, const styles_t *styles, int limit_s,
                    problem_t *problem)
{
    if (!styles_inline(styles, tree)) {
        return FAIL(problem, "its styles swell it past the limit of %d MB; simplify it",
                    STYLES_MAX_INLINED_MEGABYTES);
    }
    flip_book_t book;
    bool good = flip_book_read(&book, tree, styles, problem);
    if (good) {
        omissions_find(tree, book.copied, &document->losses.findings);
        styles_trim_sheets(styles, tree);
        text_paths_to_shapes(tree, &document->losses.findings, limit_s);
        time_limit_renew(limit_s);
    }
    if (good && flip_book_has_changes(&book)) {
        good = write_frames(document, &book, tree, limit_s, problem);
    } else if (good) {
        write_page(document, 0, tree, true);
    }
    flip_book_free(&book);
    return good;
}

static bool read_tree(document_t *document, xml_tree_t *tree, trace_mode_t trace, int limit_s,
                      problem_t *problem)
{
    if (!crowd_check_copies(tree, problem)) {
        return false;
    }
    styles_t styles = styles_of_tree(tree);
    document->page_tint = hints_page_tint(tree, &styles);
    bool changed = masks_to_clips(tree);
    changed |= hints_send_path_lengths(tree, &styles);
    bitmaps_trace(&document->bitmaps, tree, trace, &document->losses.findings, limit_s);
    document->losses.has_bitmaps = document->bitmaps.count > 0;
    bool good = true;
    if (may_be_rebuilt(tree, &styles)) {
        good = rebuild(document, tree, &styles, limit_s, problem);
    } else {
        omissions_find(tree, NULL, &document->losses.findings);
        write_page(document, 0, tree, changed || document->losses.has_bitmaps);
    }
    styles_free(&styles);
    return good;
}

bool document_read(document_t *document, bytes_t file, trace_mode_t trace, int limit_s,
                   problem_t *problem)
{
    *document = (document_t){ .pages = g_ptr_array_new_with_free_func(free_text),
                              .frames = g_array_new(FALSE, FALSE, sizeof(flip_frame_t)) };
    GString *text = g_string_new(NULL);
    g_ptr_array_add(document->pages, text);
    if (!is_gzip(file)) {
        g_string_append_len(text, file.data, (gssize)file.size);
    } else if (!unpack(file, text, problem)) {
        return false;
    }
    xml_tree_t tree;
    bool good = true;
    if (xml_tree_parse(&tree, xml_bytes(text))) {
        good = read_tree(document, &tree, trace, limit_s, problem);
    } else if (tree.swollen) {
        good = FAIL(problem, "its entities swell it past the limit of %d MB; save it as plain SVG",
                    XML_MAX_SWOLLEN_MEGABYTES);
    } else {
        // librsvg will draw it after all, or say what is wrong.
        findings_add(&document->losses.findings, FINDING_UNEXAMINED, 0);
    }
    xml_tree_free(&tree);
    return good;
}

void document_free(document_t *document)
{
    g_ptr_array_unref(document->pages);
    g_array_unref(document->frames);
    bitmaps_free(&document->bitmaps);
}
