// The PNG, JPEG and GIF formats, which are traced. One is often saved under another's ending, so
// they load alike.
#include <stdlib.h>

#include "input/bitmap_file.h"
#include "input/format.h"
#include "input/gif.h"
#include "input/trace/trace.h"

static bool add_traced(animation_t *animation, tracer_t *tracer, const bitmap_t *bitmap,
                       const char *path, problem_t *problem)
{
    display_list_t list = { 0 };
    // The animation explains a list that has overflowed.
    bool is_added = tracer && (tracer_trace(tracer, bitmap, &list) || list.overflowed);
    if (!is_added) {
        problem_set(problem, "not enough memory to trace %s; scale it down", path);
    } else if (!animation_add_frame(animation, &list, problem)) {
        is_added = FAIL(problem, "%s: %s", path, problem->text);
    }
    display_list_free(&list);
    return is_added;
}

static bool load_still(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    bitmap_t bitmap;
    bitmap_notes_t notes;
    if (!bitmap_decode(&bitmap, file->bytes, file->path, &notes, problem)) {
        return false;
    }
    if (notes.is_animated) {
        findings_add(&drawing->findings, FINDING_PNG_ANIMATION, 0);
    }
    if (notes.damage.text[0]) {
        findings_add(&drawing->findings, FINDING_DAMAGED_PICTURE, 0);
    }
    tracer_t *own =
        file->tracer ? NULL : tracer_open((trace_options_t){ .mode = file->options->style.trace });
    const bool is_loaded =
        add_traced(&drawing->animation, own ? own : file->tracer, &bitmap, file->path, problem);
    tracer_close(own);
    bitmap_free(&bitmap);
    return is_loaded;
}

static bool trace_frames(animation_t *animation, gif_t *gif, const drawing_file_t *file,
                         problem_t *problem)
{
    const size_t count = gif_frame_count(gif);
    if (count > 1) {
        animation->ends_s = calloc(count, sizeof(double));
        if (!animation->ends_s) {
            return FAIL(problem, "out of memory");
        }
    }
    tracer_t *tracer =
        tracer_open((trace_options_t){ .mode = file->options->style.trace, .is_film = count > 1 });
    bool is_traced = true;
    double time_s = 0;
    for (size_t i = 0; is_traced && i < count; i++) {
        gif_frame_t frame;
        is_traced = gif_next(gif, &frame, problem) &&
                    add_traced(animation, tracer, &frame.bitmap, file->path, problem);
        if (is_traced && count > 1) {
            time_s += frame.duration_s;
            animation->ends_s[i] = time_s;
        }
    }
    tracer_close(tracer);
    return is_traced;
}

static bool load_gif(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    gif_t *gif = gif_open(file->bytes, file->path, problem);
    if (gif && gif_is_cut_short(gif)) {
        findings_add(&drawing->findings, FINDING_DAMAGED_PICTURE, 0);
    }
    const bool is_loaded = gif && trace_frames(&drawing->animation, gif, file, problem);
    gif_close(gif);
    return is_loaded;
}

static bool load(drawing_t *drawing, const drawing_file_t *file, problem_t *problem)
{
    const bool is_gif = bitmap_kind_of(file->bytes) == BITMAP_GIF;
    if (is_gif ? !load_gif(drawing, file, problem) : !load_still(drawing, file, problem)) {
        return false;
    }
    if (drawing->animation.segment_count == 0) {
        problem_set(problem, "%s has nothing to trace: it is blank, or has no clear edges",
                    file->path);
        findings_explain(&drawing->findings, problem);
        findings_add(&drawing->findings, FINDING_EMPTY, 0);
        return false;
    }
    return true;
}

const drawing_format_t PNG_FORMAT = {
    .endings = { ".png", ".apng" },
    .max_megabytes = BITMAP_MAX_MEGABYTES,
    .made_of = MADE_OF_BITMAP,
    .load = load,
};

const drawing_format_t JPEG_FORMAT = {
    .endings = { ".jpg", ".jpeg" },
    .max_megabytes = BITMAP_MAX_MEGABYTES,
    .made_of = MADE_OF_BITMAP,
    .load = load,
};

const drawing_format_t GIF_FORMAT = {
    .endings = { ".gif" },
    .max_megabytes = BITMAP_MAX_MEGABYTES,
    .made_of = MADE_OF_BITMAP,
    .load = load,
};
