#include "vector/morph/pieces.h"

// Two corners meet if they would miss by less than this share of the piece before them.
static const double NEAR_MISS = 0.25;

// A place in a row of spans.
typedef struct {
    const display_list_t *list;
    const span_t *span, *last;
    span_t rest;       // of that span
    double start, end; // of the rest, as shares of the row's ink
    double ink;        // of the row
} zipper_t;

bool span_row_add(span_row_t *spans, span_t span)
{
    if (!ARRAY_RESERVE(spans->items, spans->capacity, spans->count + 1)) {
        return false;
    }
    spans->items[spans->count++] = span;
    return true;
}

static void enter_span(zipper_t *zipper)
{
    zipper->rest = *zipper->span;
    zipper->start = zipper->end;
    zipper->end += span_ink(zipper->list, zipper->rest) / zipper->ink;
}

static zipper_t zipper_open(const display_list_t *list, const span_row_t *row)
{
    zipper_t zipper = { list, row->items, &row->items[row->count - 1], .ink = 1e-30 };
    for (size_t i = 0; i < row->count; i++) {
        zipper.ink += span_ink(list, row->items[i]);
    }
    enter_span(&zipper);
    return zipper;
}

static span_t take_rest(zipper_t *zipper)
{
    const span_t taken = zipper->rest;
    if (zipper->span < zipper->last) {
        zipper->span++;
        enter_span(zipper);
    }
    return taken;
}

static span_t take_up_to(zipper_t *zipper, double place)
{
    span_t taken = zipper->rest;
    const float part =
        clampf((float)((place - zipper->start) / (zipper->end - zipper->start)), 0, 1);
    taken.end = taken.start + part * (taken.end - taken.start);
    zipper->rest.start = taken.end;
    zipper->start = fmax(place, zipper->start);
    return taken;
}

bool pieces_zip(pieces_t *pieces, const display_list_t pictures[SIDES],
                const span_row_t rows[SIDES])
{
    if (!ARRAY_RESERVE(pieces->items, pieces->capacity,
                       pieces->count + rows[SIDE_FROM].count + rows[SIDE_TO].count)) {
        return false;
    }
    zipper_t zippers[] = { zipper_open(&pictures[SIDE_FROM], &rows[SIDE_FROM]),
                           zipper_open(&pictures[SIDE_TO], &rows[SIDE_TO]) };
    for (bool ended = false; !ended;) {
        const zipper_t *from = &zippers[SIDE_FROM], *to = &zippers[SIDE_TO];
        const bool from_ends = from->span == from->last, to_ends = to->span == to->last;
        const bool from_is_shorter = to_ends || (!from_ends && from->end < to->end);
        const side_t shorter = from_is_shorter ? SIDE_FROM : SIDE_TO, longer = other_side(shorter);
        const double place = zippers[shorter].end;
        const bool near = fabs(from->end - to->end) <= NEAR_MISS * (place - zippers[shorter].start);
        ended = from_ends && to_ends;
        piece_t *piece = &pieces->items[pieces->count++];
        if (ended || (near && !from_ends && !to_ends)) {
            piece->spans[longer] = take_rest(&zippers[longer]);
        } else {
            piece->spans[longer] = take_up_to(&zippers[longer], place);
        }
        piece->spans[shorter] = take_rest(&zippers[shorter]);
    }
    return true;
}
