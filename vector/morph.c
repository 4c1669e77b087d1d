#include "vector/morph.h"

#include <stdlib.h>

#include "vector/morph/pairing.h"

// No rig shows what lies further out, and its squares must stay finite.
static const float FURTHEST = 1e6f;

void morpher_free(morpher_t *morpher)
{
    display_list_free(&morpher->pictures[SIDE_FROM]);
    display_list_free(&morpher->pictures[SIDE_TO]);
    display_list_free(&morpher->latest);
    free(morpher->pieces.items);
    follower_free(&morpher->follower);
    *morpher = (morpher_t){ 0 };
}

void morpher_reset(morpher_t *morpher)
{
    display_list_clear(&morpher->pictures[SIDE_FROM]);
    display_list_clear(&morpher->pictures[SIDE_TO]);
    morpher->pieces.count = 0;
    morpher->begun = false;
}

static bool is_in_reach(point_t p)
{
    return fabsf(p.x) < FURTHEST && fabsf(p.y) < FURTHEST;
}

static bool copy_lit(display_list_t *lit, const display_list_t *list)
{
    display_list_clear(lit);
    if (!ARRAY_RESERVE(lit->segments, lit->capacity, list->count)) {
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        segment_t segment = list->segments[i];
        segment.pen.colour = colour_clamp(segment.pen.colour);
        if (colour_is_lit(segment.pen.colour) && is_in_reach(segment.from) &&
            is_in_reach(segment.to)) {
            lit->segments[lit->count++] = segment;
        }
    }
    return true;
}

// Takes a side's latest picture. One that is empty leaves the last in place, to be morphed still.
static bool take_picture(morpher_t *morpher, side_t side, const display_list_t *list, bool *empty)
{
    if (!copy_lit(&morpher->latest, list)) {
        return false;
    }
    *empty = morpher->latest.count == 0;
    if (*empty) {
        return true;
    }
    const display_list_t before = morpher->pictures[side];
    morpher->pictures[side] = morpher->latest;
    morpher->latest = before;
    return morpher->pieces.count == 0 ||
           follower_follow(&morpher->follower, &morpher->pieces, morpher->pictures, side, &before);
}

// If the goal changes on the way, the rest of the morph goes there from where it has got to.
static void advance(morpher_t *morpher, float share, bool to_is_empty)
{
    const bool has_from = morpher->pictures[SIDE_FROM].count > 0;
    const bool has_to = morpher->pictures[SIDE_TO].count > 0;
    const morph_stage_t goal = { 1, has_to ? 1.0f : 0.0f, to_is_empty ? 0.0f : 1.0f };
    if (!morpher->begun) {
        morpher->begun = true;
        morpher->origin = (morph_stage_t){ 0, has_from ? 0.0f : 1.0f, has_from ? 1.0f : 0.0f };
    } else if (goal.travel != morpher->goal.travel || goal.drawn != morpher->goal.drawn) {
        morpher->origin = morpher->stage;
    }
    morpher->goal = goal;
    const morph_stage_t origin = morpher->origin;
    const float part = clampf((share - origin.share) / (1 - origin.share), 0, 1);
    morpher->stage = (morph_stage_t){ share, origin.travel + part * (goal.travel - origin.travel),
                                      origin.drawn + part * (goal.drawn - origin.drawn) };
}

// Half way from red to green is a full yellow, and no dimmer than either.
static colour_t blend(colour_t from, colour_t to, float share)
{
    const colour_t mixed = { from.r + share * (to.r - from.r), from.g + share * (to.g - from.g),
                             from.b + share * (to.b - from.b) };
    const float first = colour_brightness(from), last = colour_brightness(to);
    return colour_clamp(
        colour_scale(mixed, (first + share * (last - first)) / colour_brightness(mixed)));
}

static void draw_pieces(const morpher_t *morpher, display_list_t *out)
{
    const float travel = morpher->stage.travel;
    for (size_t i = 0; i < morpher->pieces.count; i++) {
        const span_t *spans = morpher->pieces.items[i].spans;
        const segment_t from = span_segment(&morpher->pictures[SIDE_FROM], spans[SIDE_FROM]);
        const segment_t to = span_segment(&morpher->pictures[SIDE_TO], spans[SIDE_TO]);
        pen_t pen = travel < 0.5f ? from.pen : to.pen;
        pen.layer = 0; // no piece moves as its layer does
        pen.colour = blend(from.pen.colour, to.pen.colour, travel);
        display_list_add_line(out, point_lerp(from.from, to.from, travel),
                              point_lerp(from.to, to.to, travel), pen);
    }
}

// Keeps that share of the ink of the segments from index `first` on.
static void keep_start(display_list_t *list, size_t first, float share)
{
    double left = 0;
    for (size_t i = first; i < list->count; i++) {
        left += share * segment_ink(&list->segments[i]);
    }
    size_t end = first;
    for (; end < list->count && left > 0; end++) {
        segment_t *segment = &list->segments[end];
        const float ink = segment_ink(segment);
        if (left < ink) {
            segment->to = point_lerp(segment->from, segment->to, (float)left / ink);
        }
        left -= ink;
    }
    list->count = end;
}

static bool draw_between(morpher_t *morpher, display_list_t *out)
{
    const display_list_t *pictures = morpher->pictures;
    const size_t first = out->count;
    if (pictures[SIDE_FROM].count == 0 || pictures[SIDE_TO].count == 0) {
        display_list_append(out, &pictures[pictures[SIDE_TO].count > 0 ? SIDE_TO : SIDE_FROM]);
    } else if (morpher->pieces.count > 0 || pair_pictures(&morpher->pieces, pictures)) {
        draw_pieces(morpher, out);
    } else {
        return false;
    }
    if (morpher->stage.drawn < 1) {
        keep_start(out, first, morpher->stage.drawn);
    }
    return true;
}

bool morph_lists(morpher_t *morpher, const display_list_t *from, const display_list_t *to,
                 float share, display_list_t *out)
{
    if (!(share > 0 && share < 1)) {
        morpher_reset(morpher);
        display_list_append(out, share >= 1 ? to : from);
        return !out->overflowed;
    }
    bool empty[SIDES];
    if (!take_picture(morpher, SIDE_FROM, from, &empty[SIDE_FROM]) ||
        !take_picture(morpher, SIDE_TO, to, &empty[SIDE_TO])) {
        morpher_reset(morpher);
        return false;
    }
    advance(morpher, share, empty[SIDE_TO]);
    if (!draw_between(morpher, out)) {
        morpher_reset(morpher);
        return false;
    }
    return !out->overflowed;
}
