#include "input/format.h"

#include <stdlib.h>

size_t drawing_picture_count(const drawing_t *drawing)
{
    return drawing->animation.count > 0 ? drawing->animation.count : 1;
}

bool drawing_note_reduction(drawing_t *drawing, size_t frame, reduction_t reduction,
                            problem_t *problem)
{
    if (!drawing->reductions) {
        drawing->reductions = calloc(drawing_picture_count(drawing), sizeof(reduction_t));
    }
    if (!drawing->reductions) {
        return FAIL(problem, "out of memory");
    }
    drawing->reductions[frame] = reduction;
    return true;
}

static bool reduce_frames(drawing_t *drawing, reducer_t *reducer, size_t budget, problem_t *problem)
{
    for (size_t i = 0; i < drawing->animation.count; i++) {
        display_list_t *frame = &drawing->animation.frames[i];
        if (frame->count <= budget) {
            continue;
        }
        reduction_t reduction;
        if (!reduce_frame(reducer, frame, budget, &reduction, problem)) {
            return false;
        }
        reduction.share_thinned = drawing_reduction(drawing, i).share_thinned;
        if (!drawing_note_reduction(drawing, i, reduction, problem)) {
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

bool drawing_reduce(drawing_t *drawing, size_t budget, problem_t *problem)
{
    reducer_t reducer = { 0 };
    const bool reduced = reduce_frames(drawing, &reducer, budget, problem);
    reducer_free(&reducer);
    return reduced;
}
