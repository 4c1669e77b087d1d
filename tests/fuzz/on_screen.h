// on_screen.h: what must hold for any drawing once it is fitted.
#pragma once

#include <assert.h>

#include "input/animation.h"

static inline void assert_on_screen(const display_list_t *list)
{
    for (const segment_t *s = list->segments; list->count && s < list->segments + list->count;
         s++) {
        assert(fabsf(s->from.x) <= 1 && fabsf(s->from.y) <= 1);
        assert(fabsf(s->to.x) <= 1 && fabsf(s->to.y) <= 1);
        assert(colour_brightness(s->pen.colour) >= 0 && colour_brightness(s->pen.colour) <= 1);
    }
}

static inline void fit_check_and_free(animation_t *animation)
{
    animation_fit(animation);
    for (size_t i = 0; i < animation->count; i++) {
        assert_on_screen(&animation->frames[i]);
    }
    animation_free(animation);
}
