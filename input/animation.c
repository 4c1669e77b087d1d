#include "input/animation.h"

#include <stdlib.h>

#include "input/box.h"
#include "vector/array.h"

void animation_free(animation_t *animation)
{
    for (size_t i = 0; i < animation->count; i++) {
        display_list_free(&animation->frames[i]);
    }
    free(animation->frames);
    *animation = (animation_t){ 0 };
}

bool animation_add_frame(animation_t *animation, const display_list_t *list, problem_t *problem)
{
    if (list->overflowed) {
        return FAIL(problem, "a picture may have at most %d segments; simplify it",
                    DISPLAY_LIST_MAX_SEGMENTS);
    }
    if (animation->count == ANIMATION_MAX_FRAMES ||
        list->count > ANIMATION_MAX_SEGMENTS - animation->segment_count) {
        return FAIL(problem, "an animation may have at most %d frames and %d segments; split it",
                    ANIMATION_MAX_FRAMES, ANIMATION_MAX_SEGMENTS);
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

void animation_fit(animation_t *animation)
{
    box_t bounds = box_empty();
    for (size_t i = 0; i < animation->count; i++) {
        const display_list_t *frame = &animation->frames[i];
        for (size_t k = 0; k < frame->count; k++) {
            box_include(&bounds, frame->segments[k].from);
            box_include(&bounds, frame->segments[k].to);
        }
    }
    const transform_t fit = box_fit(bounds, FITTED_EXTENT);
    for (size_t i = 0; i < animation->count; i++) {
        display_list_transform(&animation->frames[i], 0, &fit, colour_grey(1));
    }
}
