#include "input/svg/helper/render.h"

#include <stdlib.h>

#include "input/svg/helper/document.h"
#include "input/svg/helper/outline.h"
#include "input/svg/helper/plain.h"
#include "input/svg/helper/time_limit.h"

static bool draw(document_t *document, guint number, display_list_t *list, problem_t *problem)
{
    scene_t scene = { 0 };
    plain_layout_t layout;
    findings_t *findings = &document->losses.findings;
    bool good =
        plain_draw(document->pages->pdata[number], &document->bitmaps, &scene, &layout, problem);
    if (good) {
        const page_t page = { layout.page, document->page_tint, document->frames->len > 0 };
        good = outline_scene(&scene, &page, list, findings, problem);
    }
    if (good) {
        layout.to_file.y_axis.y *= -1;
        layout.to_file.origin.y *= -1;
        display_list_transform(list, 0, &layout.to_file, colour_grey(1));
    }
    if (scene.has_many_tiles) {
        findings_add(findings, FINDING_PATTERN, 0);
    }
    scene_free(&scene);
    return good;
}

// The pages come in the order in which they are first shown.
static bool draw_frames(document_t *document, int limit_s, animation_t *animation,
                        problem_t *problem)
{
    const GArray *frames = document->frames;
    size_t *first_shown = g_new(size_t, document->pages->len);
    guint drawn = 0;
    bool good = true;
    for (guint i = 0; good && i < MAX(frames->len, 1); i++) {
        const guint page = frames->len > 0 ? g_array_index(frames, flip_frame_t, i).page : 0;
        display_list_t list = { 0 };
        if (page < drawn) {
            display_list_append(&list, &animation->frames[first_shown[page]]);
        } else {
            first_shown[drawn++] = i;
            time_limit_renew(limit_s);
            good = draw(document, page, &list, problem);
        }
        if (good) {
            good = animation_add_frame(animation, &list, problem);
        }
        display_list_free(&list);
    }
    g_free(first_shown);
    return good;
}

static bool add_times(const GArray *frames, animation_t *animation, problem_t *problem)
{
    animation->ends_s = calloc(frames->len, sizeof(double));
    if (!animation->ends_s) {
        return FAIL(problem, "out of memory");
    }
    for (guint i = 0; i < frames->len; i++) {
        animation->ends_s[i] = g_array_index(frames, flip_frame_t, i).end_s;
    }
    return true;
}

bool svg_render(bytes_t bytes, trace_mode_t trace, int limit_s, animation_t *animation,
                svg_losses_t *losses, problem_t *problem)
{
    document_t document;
    bool good = document_read(&document, bytes, trace, limit_s, problem);
    if (good) {
        good = draw_frames(&document, limit_s, animation, problem);
    }
    if (good && document.frames->len > 0) {
        good = add_times(document.frames, animation, problem);
    }
    *losses = document.losses;
    document_free(&document);
    if (good && animation->segment_count == 0) {
        problem_set(problem, "it has no visible lines or shapes on its page");
        findings_explain(&losses->findings, problem);
        findings_add(&losses->findings, FINDING_EMPTY, 0);
        good = false;
    }
    return good;
}
