#include "input/drawing.h"

#include <stdlib.h>

#include "base/file_info.h"
#include "input/formats.h"
#include "input/inspection.h"
#include "input/overdraw.h"
#include "input/sequence.h"
#include "input/text/text.h"

static const drawing_format_t TEXT_FORMAT = { .made_of = MADE_OF_TEXT },
                              SIZED_TEXT_FORMAT = { .made_of = MADE_OF_TEXT, .is_framed = true };

// The frame that loses most speaks for them all.
static void remark_on_losses(drawing_t *drawing, const char *name)
{
    reduction_t worst = { 0 };
    for (size_t i = 0; drawing->reductions && i < drawing_picture_count(drawing); i++) {
        const reduction_t *next = &drawing->reductions[i];
        const bool moves_more = next->dropped == worst.dropped && next->moved_by >= worst.moved_by;
        if (next->dropped > worst.dropped || moves_more) {
            worst = *next;
        }
    }
    if (reduction_is_lossy(&worst)) {
        reduction_describe(&worst, name, &drawing->remark);
    }
}

static void inspect_moves(inspection_t *inspection, const display_list_t *moves, double duration_s)
{
    for (size_t i = 0; i < moves->count; i++) {
        const beam_sample_t sample = { moves->segments[i].to, moves->segments[i].pen.colour };
        inspection_add_sample(inspection, sample, duration_s / (double)moves->count);
    }
}

static void inspect_model(inspection_t *inspection, const model_t *model)
{
    // An odd number, so that no view but the first is square on.
    enum { VIEWS = 7 };
    display_list_t view = { 0 };
    model_scratch_t scratch = { 0 };
    for (int i = 0; i < VIEWS; i++) {
        display_list_clear(&view);
        model_draw(model, (model_pose_t){ .turns = (float)i / VIEWS }, &scratch, &view);
        inspection_add_list(inspection, &view, 1 / ANIMATION_USUAL_FPS);
    }
    display_list_free(&view);
    model_scratch_free(&scratch);
}

static void inspect(drawing_t *drawing, const drawing_options_t *options)
{
    const animation_t *animation = &drawing->animation;
    inspection_t inspection = inspection_make(&options->rig);
    if (animation->count == 0) {
        inspect_model(&inspection, &drawing->model);
    }
    for (size_t i = 0; i < animation->count; i++) {
        const double duration_s = animation_frame_s(animation, i, options->fps);
        if (options->raw) {
            inspect_moves(&inspection, &animation->frames[i], duration_s);
        } else {
            inspection_add_list(&inspection, &animation->frames[i], duration_s);
        }
    }
    const findings_t found = inspection_findings(&inspection, true);
    findings_merge(&drawing->findings, &found);
}

static bool is_folder(const char *path)
{
    return file_info_of(path).kind == FILE_FOLDER;
}

bool drawing_format_known(const char *path)
{
    return format_of(path) || is_folder(path);
}

bool drawing_is_film_name(const char *path)
{
    return format_of(path) == &FILM_FORMAT;
}

static bool fit_and_reduce(drawing_t *drawing, const drawing_format_t *format,
                           const drawing_options_t *options, problem_t *problem)
{
    if (options->raw || (format == &VEC_FORMAT && options->whole_vec)) {
        return true;
    }
    if (!format->is_framed) {
        animation_fit(&drawing->animation);
    }
    for (size_t i = 0; !format->is_for_beams && i < drawing->animation.count; i++) {
        if (!overdraw_remove(&drawing->animation.frames[i])) {
            return FAIL(problem, "out of memory");
        }
    }
    return drawing_reduce(drawing, options->budget, problem);
}

static bool read_path(drawing_t *drawing, const char *path, const drawing_options_t *options,
                      const drawing_format_t **format, problem_t *problem)
{
    if (is_folder(path)) {
        return sequence_read(drawing, path, options, format, problem);
    }
    *format = format_of(path);
    if (!*format) {
        const problem_t endings = formats_list_endings();
        return FAIL(problem, "%s is not a drawing or a folder: a drawing's name must end in %s",
                    path, endings.text);
    }
    if (!format_check_options(*format, options, path, problem)) {
        return false;
    }
    return format_read(*format, drawing, (drawing_file_t){ .path = path, .options = options },
                       problem);
}

bool drawing_load(drawing_t *drawing, const char *path, const drawing_options_t *options,
                  problem_t *problem)
{
    *drawing = (drawing_t){ 0 };
    const drawing_format_t *format;
    if (!read_path(drawing, path, options, &format, problem) ||
        !fit_and_reduce(drawing, format, options, problem)) {
        drawing_free(drawing);
        return false;
    }
    if (!drawing_is_film(drawing)) {
        inspect(drawing, options);
    }
    remark_on_losses(drawing, path);
    return true;
}

// One line is centred on its capitals, so that its baseline does not depend on its words.
static void size_text(animation_t *text, float height)
{
    const box_t bounds = animation_bounds(text);
    point_t centre = point_lerp(bounds.low, bounds.high, 0.5f);
    if (bounds.low.y > -1) {
        centre.y = 0.5f;
    }
    const transform_t sizing = transform_make(point_scale(centre, -height), height, 0);
    animation_transform(text, &sizing);
}

bool drawing_from_text(drawing_t *drawing, const char *text, const drawing_options_t *options,
                       const reporter_t *reporter, problem_t *problem)
{
    *drawing = (drawing_t){ 0 };
    if (!format_check_options(&TEXT_FORMAT, options, "text", problem)) {
        return false;
    }
    if (!text_set(text, &options->style, reporter, &drawing->animation, &drawing->findings,
                  problem)) {
        drawing_free(drawing);
        return false;
    }
    const bool is_sized = options->text_height > 0;
    if (is_sized) {
        size_text(&drawing->animation, options->text_height);
    }
    if (options->text_scrolls) {
        return true;
    }
    if (!fit_and_reduce(drawing, is_sized ? &SIZED_TEXT_FORMAT : &TEXT_FORMAT, options, problem)) {
        drawing_free(drawing);
        return false;
    }
    inspect(drawing, options);
    remark_on_losses(drawing, "the text");
    return true;
}

reduction_t drawing_reduction(const drawing_t *drawing, size_t frame)
{
    return drawing->reductions ? drawing->reductions[frame] : (reduction_t){ 0 };
}

void drawing_free(drawing_t *drawing)
{
    animation_free(&drawing->animation);
    model_free(&drawing->model);
    free(drawing->reductions);
    *drawing = (drawing_t){ 0 };
}
