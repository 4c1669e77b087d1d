#include "input/drawing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "input/ilda.h"
#include "input/inspection.h"
#include "input/obj.h"
#include "input/svg/svg.h"
#include "input/text.h"
#include "input/vec.h"

typedef struct {
    bytes_t bytes;
    const char *path;
    const drawing_options_t *options;
} file_t;

typedef struct {
    const char *ending;
    size_t max_megabytes;
    bool (*load)(drawing_t *drawing, const file_t *file, problem_t *problem);
} format_t;

static size_t picture_count(const drawing_t *drawing)
{
    return drawing->animation.count > 0 ? drawing->animation.count : 1;
}

static bool note_reduction(drawing_t *drawing, size_t frame, reduction_t reduction,
                           problem_t *problem)
{
    if (!drawing->reductions) {
        drawing->reductions = calloc(picture_count(drawing), sizeof(reduction_t));
    }
    if (!drawing->reductions) {
        return FAIL(problem, "out of memory");
    }
    drawing->reductions[frame] = reduction;
    return true;
}

static bool reduce_frames(drawing_t *drawing, size_t budget, problem_t *problem)
{
    for (size_t i = 0; i < drawing->animation.count; i++) {
        display_list_t *frame = &drawing->animation.frames[i];
        if (frame->count <= budget) {
            continue;
        }
        reduction_t reduction;
        if (!reduce_list(frame, budget, &reduction, problem) ||
            !note_reduction(drawing, i, reduction, problem)) {
            return false;
        }
        // A show may hold this for a month: give back the room that the whole frame took.
        display_list_t whole = *frame;
        *frame = (display_list_t){ 0 };
        display_list_append(frame, &whole);
        display_list_free(&whole);
        if (frame->overflowed) {
            return FAIL(problem, "out of memory");
        }
    }
    return true;
}

// The frame that loses most speaks for them all.
static void remark_on_losses(drawing_t *drawing, const char *name)
{
    reduction_t worst = { 0 };
    for (size_t i = 0; drawing->reductions && i < picture_count(drawing); i++) {
        const reduction_t *next = &drawing->reductions[i];
        if (next->dropped == worst.dropped ? next->moved_by >= worst.moved_by
                                           : next->dropped > worst.dropped) {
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

static void inspect_model(inspection_t *inspection, const wireframe_t *wireframe)
{
    // An odd number, so that no view but the first is square on.
    enum { VIEWS = 7 };
    display_list_t view = { 0 };
    for (int i = 0; i < VIEWS; i++) {
        display_list_clear(&view);
        wireframe_draw(wireframe, (float)i / VIEWS, &view);
        inspection_add_list(inspection, &view, 1 / ANIMATION_USUAL_FPS);
    }
    display_list_free(&view);
}

static void inspect(drawing_t *drawing, const drawing_options_t *options)
{
    const animation_t *animation = &drawing->animation;
    inspection_t inspection = inspection_make(&options->rig);
    if (animation->count == 0) {
        inspect_model(&inspection, &drawing->wireframe);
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

static bool fit_and_reduce(drawing_t *drawing, size_t budget, problem_t *problem)
{
    animation_fit(&drawing->animation);
    return reduce_frames(drawing, budget, problem);
}

static bool load_vec(drawing_t *drawing, const file_t *file, problem_t *problem)
{
    return vec_parse(file->bytes, file->path, &drawing->animation, problem) &&
           (file->options->whole_vec || reduce_frames(drawing, file->options->budget, problem));
}

static bool load_svg(drawing_t *drawing, const file_t *file, problem_t *problem)
{
    svg_losses_t losses;
    if (!svg_parse(file->bytes, file->path, &drawing->animation, &losses, problem) ||
        !fit_and_reduce(drawing, file->options->budget, problem)) {
        return false;
    }
    reduction_t reduction = drawing_reduction(drawing, 0);
    reduction.share_thinned = losses.share_thinned;
    drawing->findings = losses.findings;
    return note_reduction(drawing, 0, reduction, problem);
}

static bool load_ilda(drawing_t *drawing, const file_t *file, problem_t *problem)
{
    const rig_t *rig = &file->options->rig;
    const ilda_options_t options = { .all_moves = file->options->raw,
                                     .rate_hz =
                                         rig_traits(rig)->has_point_rate ? rig->rate_hz : 0 };
    if (!ilda_parse(file->bytes, file->path, options, &drawing->animation, problem)) {
        return false;
    }
    return options.all_moves || fit_and_reduce(drawing, file->options->budget, problem);
}

static bool load_obj(drawing_t *drawing, const file_t *file, problem_t *problem)
{
    mesh_t mesh = { 0 };
    reduction_t reduction;
    const bool loaded = obj_parse(file->bytes, file->path, &mesh, &drawing->findings, problem) &&
                        (wireframe_make(&drawing->wireframe, &mesh, file->options->budget,
                                        file->options->model_target, &reduction) ||
                         FAIL(problem, "out of memory"));
    obj_free(&mesh);
    return loaded && note_reduction(drawing, 0, reduction, problem);
}

static const format_t *format_of(const char *path)
{
    static const format_t FORMATS[] = {
        { ".vec", VEC_MAX_MEGABYTES, load_vec },   { ".svg", SVG_MAX_MEGABYTES, load_svg },
        { ".ild", ILDA_MAX_MEGABYTES, load_ilda }, { ".ilda", ILDA_MAX_MEGABYTES, load_ilda },
        { ".obj", OBJ_MAX_MEGABYTES, load_obj },   { ".svgz", SVG_MAX_MEGABYTES, load_svg },
    };
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(FORMATS); i++) {
        if (strcasecmp(ending, FORMATS[i].ending) == 0) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

bool drawing_format_known(const char *path)
{
    return format_of(path) != NULL;
}

static bool raw_refused(const char *name, problem_t *problem)
{
    return FAIL(problem, "only an ILDA file can be played raw, and %s is not one", name);
}

bool drawing_load(drawing_t *drawing, const char *path, const drawing_options_t *options,
                  problem_t *problem)
{
    *drawing = (drawing_t){ 0 };
    const format_t *format = format_of(path);
    if (!format) {
        return FAIL(problem, "%s is not a drawing: its name must end in .vec, .svg, .ild or .obj",
                    path);
    }
    if (options->raw && format->load != load_ilda) {
        return raw_refused(path, problem);
    }
    file_t file = { .path = path, .options = options };
    const bool loaded = whole_file_read(path, format->max_megabytes, &file.bytes, problem) &&
                        format->load(drawing, &file, problem);
    whole_file_free(&file.bytes);
    if (!loaded) {
        drawing_free(drawing);
    } else {
        inspect(drawing, options);
        remark_on_losses(drawing, path);
    }
    return loaded;
}

bool drawing_from_text(drawing_t *drawing, const char *text, const drawing_options_t *options,
                       const reporter_t *reporter, problem_t *problem)
{
    *drawing = (drawing_t){ 0 };
    if (options->raw) {
        return raw_refused("text", problem);
    }
    const bool made = text_set(text, reporter, &drawing->animation, &drawing->findings, problem) &&
                      fit_and_reduce(drawing, options->budget, problem);
    if (made) {
        inspect(drawing, options);
        remark_on_losses(drawing, "the text");
    } else {
        drawing_free(drawing);
    }
    return made;
}

reduction_t drawing_reduction(const drawing_t *drawing, size_t frame)
{
    return drawing->reductions ? drawing->reductions[frame] : (reduction_t){ 0 };
}

void drawing_free(drawing_t *drawing)
{
    animation_free(&drawing->animation);
    wireframe_free(&drawing->wireframe);
    free(drawing->reductions);
    *drawing = (drawing_t){ 0 };
}
