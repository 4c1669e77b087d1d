#include "input/animation.h"

#include <stdlib.h>

#include "base/array.h"
#include "vector/box.h"

void animation_free(animation_t *animation)
{
    for (size_t i = 0; i < animation->count; i++) {
        display_list_free(&animation->frames[i]);
    }
    free(animation->frames);
    free(animation->ends_s);
    *animation = (animation_t){ 0 };
}

bool animation_check_size(size_t frame_count, size_t segment_count, problem_t *problem)
{
    if (frame_count > ANIMATION_MAX_FRAMES || segment_count > ANIMATION_MAX_SEGMENTS) {
        return FAIL(problem, "an animation may have at most %d frames and %d segments; split it",
                    ANIMATION_MAX_FRAMES, ANIMATION_MAX_SEGMENTS);
    }
    return true;
}

bool animation_add_frame(animation_t *animation, const display_list_t *list, problem_t *problem)
{
    if (list->overflowed) {
        return FAIL(problem, "a picture may have at most %d segments; simplify it",
                    DISPLAY_LIST_MAX_SEGMENTS);
    }
    if (!animation_check_size(animation->count + 1, animation->segment_count + list->count,
                              problem)) {
        return false;
    }
    display_list_t copy = { 0 };
    display_list_append(&copy, list);
    if (copy.overflowed ||
        !ARRAY_RESERVE(animation->frames, animation->capacity, animation->count + 1)) {
        display_list_free(&copy);
        return FAIL(problem, "out of memory");
    }
    animation->frames[animation->count++] = copy;
    animation->segment_count += copy.count;
    return true;
}

double animation_frame_s(const animation_t *animation, size_t frame, double fps)
{
    if (fps > 0 || !animation->ends_s) {
        return 1 / (fps > 0 ? fps : ANIMATION_USUAL_FPS);
    }
    return animation->ends_s[frame] - (frame > 0 ? animation->ends_s[frame - 1] : 0);
}

double animation_frames_ended(const animation_t *animation, double time_s)
{
    const double length_s = animation->ends_s[animation->count - 1];
    const double loops = floor(time_s / length_s), within_s = time_s - loops * length_s;
    size_t low = 0, high = animation->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (animation->ends_s[middle] <= within_s) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return loops * (double)animation->count + (double)low;
}

box_t animation_bounds(const animation_t *animation)
{
    box_t bounds = box_empty();
    for (size_t i = 0; i < animation->count; i++) {
        const display_list_t *frame = &animation->frames[i];
        for (size_t k = 0; k < frame->count; k++) {
            box_include(&bounds, frame->segments[k].from);
            box_include(&bounds, frame->segments[k].to);
        }
    }
    return bounds;
}

transform_t animation_fit(animation_t *animation)
{
    const transform_t fit = box_fit(animation_bounds(animation), FITTED_EXTENT);
    animation_transform(animation, &fit);
    return fit;
}

void animation_transform(animation_t *animation, const transform_t *transform)
{
    for (size_t i = 0; i < animation->count; i++) {
        display_list_transform(&animation->frames[i], 0, transform, colour_grey(1));
    }
}
