// Our own readers on either side of librsvg: of the artist's file, and of what cairo writes.
#include <stddef.h>
#include <stdint.h>

#ifdef HAVE_RSVG
#include "input/svg/helper/crowd.h"
#include "input/svg/helper/document.h"
#include "input/svg/helper/outline.h"
#include "tests/fuzz/on_screen.h"

// Text on a path is laid out by librsvg, and its font libraries keep what they have found.
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier)
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig\n";
}

static void rewrite(bytes_t text)
{
    document_t document;
    xml_tree_t tree;
    problem_t problem;
    document_read(&document, text, TRACE_BEST, 0, &problem);
    document_free(&document);
    // No small file is dense enough to be thinned by that.
    if (xml_tree_parse(&tree, text)) {
        crowd_thin(&tree);
        g_string_free(xml_tree_write(&tree), TRUE);
    }
    xml_tree_free(&tree);
}

static void trace(bytes_t text)
{
    scene_t scene = { 0 };
    display_list_t list = { 0 };
    animation_t animation = { 0 };
    problem_t problem;
    const page_t page = { .box.high = { 100, 100 } };
    if (scene_read(&scene, text, page.box, NULL, &problem) &&
        outline_scene(&scene, &page, &list, &(findings_t){ 0 }, &problem) && list.count > 0) {
        animation_add_frame(&animation, &list, &problem);
    }
    fit_check_and_free(&animation);
    display_list_free(&list);
    scene_free(&scene);
}
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
#ifdef HAVE_RSVG
    rewrite((bytes_t){ (const char *)data, size });
    trace((bytes_t){ (const char *)data, size });
#else
    (void)data;
    (void)size;
#endif
    return 0;
}
