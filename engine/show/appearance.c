#include "engine/show/appearance.h"

// A scope without Z pours all its light into whatever is left, so a fade stops short of nothing.
static const float LEAST_INK = 0.5f, LEAST_INK_SHARE = 0.1f, LEAST_SIZE_SHARE = 0.2f;
static const float LEAST_REVEALED_INK = 0.2f;

static colour_t mix(colour_t from, colour_t to, float share)
{
    return (colour_t){ from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                       from.b + (to.b - from.b) * share };
}

static recolour_t recolour_twice(recolour_t inner, recolour_t outer)
{
    if (!inner.given || !outer.given) {
        return outer.given ? outer : inner;
    }
    const float kept = inner.kept * outer.kept;
    const float inner_share = (outer.kept - kept) / (1 - kept);
    return (recolour_t){ true, mix(outer.value, inner.value, inner_share), kept };
}

appearance_t appearance_combine(appearance_t inner, const appearance_t *outer)
{
    return (appearance_t){ .position = point_add(inner.position, outer->position),
                           .scale = inner.scale * outer->scale,
                           .rotation_deg = inner.rotation_deg + outer->rotation_deg,
                           .brightness = inner.brightness * outer->brightness,
                           .reveal = inner.reveal * outer->reveal,
                           .recolour = recolour_twice(inner.recolour, outer->recolour) };
}

transform_t appearance_placing(const appearance_t *appearance)
{
    return transform_make(appearance->position, appearance->scale,
                          appearance->rotation_deg * (PI_F / 180));
}

static double ink_of_list(const display_list_t *list)
{
    double ink = 0;
    for (size_t i = 0; i < list->count; i++) {
        ink += segment_ink(&list->segments[i]);
    }
    return ink;
}

static void keep_first_ink(display_list_t *list, double left)
{
    for (size_t i = 0; i < list->count; i++) {
        segment_t *segment = &list->segments[i];
        const float ink = segment_ink(segment);
        if (ink > left) {
            segment->to = point_lerp(segment->from, segment->to, (float)(left / ink));
            list->count = point_equal(segment->from, segment->to) ? i : i + 1;
            return;
        }
        left -= ink;
    }
}

static void repaint(display_list_t *list, recolour_t recolour)
{
    for (size_t i = 0; i < list->count; i++) {
        pen_t *pen = &list->segments[i].pen;
        const colour_t painted = colour_scale(recolour.value, colour_brightness(pen->colour));
        pen->colour = mix(painted, pen->colour, recolour.kept);
    }
}

void appearance_apply(display_list_t *list, appearance_t appearance, fade_t fade)
{
    const bool black =
        appearance.brightness <= 0 || (appearance.recolour.given && appearance.recolour.kept == 0 &&
                                       !colour_is_lit(appearance.recolour.value));
    const bool is_gone = fade.presence <= 0 || appearance.reveal <= 0;
    if (is_gone || black || appearance.scale < (float)APPEARANCE_MIN_SCALE) {
        display_list_clear(list);
        return;
    }
    if (fade.style == FADE_AUTO) {
        fade.style = fade.rigs_dim ? FADE_DIM : FADE_DRAW;
    }
    if (fade.style == FADE_DIM) {
        appearance.brightness *= fade.presence;
    } else if (fade.style == FADE_SHRINK) {
        const float least = fmaxf(LEAST_SIZE_SHARE * appearance.scale, (float)APPEARANCE_MIN_SCALE);
        appearance.scale -= (1 - fade.presence) * (appearance.scale - least);
    }
    if (appearance.recolour.given) {
        repaint(list, appearance.recolour);
    }
    const transform_t placing = appearance_placing(&appearance);
    display_list_transform(list, 0, &placing, colour_grey(appearance.brightness));
    if (appearance.reveal < 1) {
        const double least = fade.rigs_dim ? 0 : LEAST_REVEALED_INK;
        keep_first_ink(list, fmax(appearance.reveal * ink_of_list(list), least));
    }
    if (fade.style == FADE_DRAW && fade.presence < 1) {
        const double whole = ink_of_list(list), least = fmax(LEAST_INK, LEAST_INK_SHARE * whole);
        keep_first_ink(list, least + fade.presence * fmax(whole - least, 0));
    }
}
