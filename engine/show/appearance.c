#include "engine/show/appearance.h"

// A scope without Z pours all its light into whatever is left, so a fade stops short of nothing.
static const float LEAST_INK = 0.5f, LEAST_INK_SHARE = 0.1f, LEAST_SIZE_SHARE = 0.2f;

appearance_t appearance_combine(appearance_t inner, const appearance_t *outer)
{
    return (appearance_t){ .position = point_add(inner.position, outer->position),
                           .scale = inner.scale * outer->scale,
                           .rotation_deg = inner.rotation_deg + outer->rotation_deg,
                           .brightness = inner.brightness * outer->brightness,
                           .recolour = outer->recolour.given ? outer->recolour : inner.recolour };
}

static float ink_of(const segment_t *segment)
{
    return point_equal(segment->from, segment->to) ? DOT_INK_LENGTH
                                                   : point_distance(segment->from, segment->to);
}

static void keep_first_ink(display_list_t *list, float presence)
{
    double whole = 0;
    for (size_t i = 0; i < list->count; i++) {
        whole += ink_of(&list->segments[i]);
    }
    const double least = fmax(LEAST_INK, LEAST_INK_SHARE * whole);
    double left = least + presence * fmax(whole - least, 0);
    for (size_t i = 0; i < list->count; i++) {
        segment_t *segment = &list->segments[i];
        const float ink = ink_of(segment);
        if (ink > left) {
            segment->to = point_lerp(segment->from, segment->to, (float)(left / ink));
            list->count = point_equal(segment->from, segment->to) ? i : i + 1;
            return;
        }
        left -= ink;
    }
}

static void repaint(display_list_t *list, colour_t colour)
{
    for (size_t i = 0; i < list->count; i++) {
        pen_t *pen = &list->segments[i].pen;
        pen->colour = colour_scale(colour, colour_brightness(pen->colour));
    }
}

void appearance_apply(display_list_t *list, appearance_t appearance, fade_style_t style,
                      float presence)
{
    const bool black = appearance.brightness <= 0 ||
                       (appearance.recolour.given && !colour_is_lit(appearance.recolour.value));
    if (presence <= 0 || black || appearance.scale < (float)APPEARANCE_MIN_SCALE) {
        display_list_clear(list);
        return;
    }
    if (style == FADE_DIM) {
        appearance.brightness *= presence;
    } else if (style == FADE_SHRINK) {
        const float least = fmaxf(LEAST_SIZE_SHARE * appearance.scale, (float)APPEARANCE_MIN_SCALE);
        appearance.scale -= (1 - presence) * (appearance.scale - least);
    }
    if (appearance.recolour.given) {
        repaint(list, appearance.recolour.value);
    }
    const transform_t placing = transform_make(appearance.position, appearance.scale,
                                               appearance.rotation_deg * (PI_F / 180));
    display_list_transform(list, 0, &placing, colour_grey(appearance.brightness));
    if (style == FADE_DRAW && presence < 1) {
        keep_first_ink(list, presence);
    }
}
