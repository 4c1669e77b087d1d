#include "input/svg/helper/dashes.h"

#include <float.h>

#include "input/svg/helper/chords.h"
#include "vector/affine.h"

// In pixels. Chords are a little shorter than their curve, and sums are rounded, so a dash that
// should start just at the end of a path may start this much before it.
static const float END_SLACK = 0.5f;

// In pixels: a dash with caps that is shorter than this is a dot.
static const float LONGEST_DOT = 1;

// A dashed shape, measured.
typedef struct {
    const stroke_style_t *style;
    transform_t to_own; // from pixels, into the units of the dashes
    box_t seen;
    double period;   // of the whole list
    float pitch;     // the mean distance from dash to dash, in pixels
    double count;    // of the dashes that are seen, roughly
    bool look_solid; // the caps close every gap
} dasher_t;

static double own_length(const dasher_t *dasher, point_t from, point_t to)
{
    return point_length(affine_step(&dasher->to_own, point_sub(to, from)));
}

static dasher_t measure(const painter_t *painter, const shape_t *shape)
{
    const stroke_style_t *style = &shape->style;
    const transform_t to_pixels = affine_compose(&painter->to_pixels, shape->to_page);
    dasher_t dasher = { .style = style,
                        .to_own = affine_inverse(&to_pixels),
                        .seen = box_grown(painter_seen_part(painter, shape), END_SLACK) };
    display_list_t lines = { 0 };
    painter_flatten(painter, shape, false, &lines);
    double whole = 0, seen = 0, seen_pixels = 0;
    for (size_t i = 0; i < lines.count; i++) {
        segment_t line = lines.segments[i];
        whole += own_length(&dasher, line.from, line.to);
        if (clip_to_box(&line.from, &line.to, dasher.seen.low, dasher.seen.high)) {
            seen += own_length(&dasher, line.from, line.to);
            seen_pixels += point_distance(line.from, line.to);
        }
    }
    display_list_free(&lines);

    const float factor = style->path_length > 0 ? style->path_length / (float)whole : 1;
    dasher.to_own.x_axis = point_scale(dasher.to_own.x_axis, factor);
    dasher.to_own.y_axis = point_scale(dasher.to_own.y_axis, factor);
    float widest_gap = 0;
    for (size_t i = 0; i < style->dash_count; i += 2) {
        dasher.period += (double)style->dashes[i] + style->dashes[i + 1];
        widest_gap = fmaxf(widest_gap, style->dashes[i + 1]);
    }
    static const float CLOSED_BY[] = { [CAP_BUTT] = 0, [CAP_ROUND] = 0.5f, [CAP_SQUARE] = 1 };
    dasher.count = seen * factor / dasher.period * (double)style->dash_count / 2;
    dasher.pitch = clampf((float)fmin(seen_pixels / dasher.count, FLT_MAX), 0, FLT_MAX);
    dasher.look_solid = widest_gap <= CLOSED_BY[style->cap] * style->width * factor ||
                        !(dasher.count > 0) || !isfinite(dasher.count);
    return dasher;
}

static int by_falling_pitch(const void *a, const void *b)
{
    const dasher_t *first = a, *second = b;
    return (first->pitch < second->pitch) - (first->pitch > second->pitch);
}

float dashes_finest_pitch(const painter_t *painter)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(dasher_t));
    for (size_t i = 0; i < painter->scene->shape_count; i++) {
        const shape_t *shape = &painter->scene->shapes[i];
        if (shape->style.dashes) {
            const dasher_t dasher = measure(painter, shape);
            if (!dasher.look_solid) {
                g_array_append_val(all, dasher);
            }
        }
    }
    g_array_sort(all, by_falling_pitch);
    float finest = (float)STENCIL_PIXELS / DASHES_MOST_ACROSS;
    double count = 0;
    for (guint i = 0; i < all->len && count <= DASHES_MOST; i++) {
        const dasher_t *dasher = &g_array_index(all, dasher_t, i);
        count += dasher->count;
        if (count > DASHES_MOST) {
            // With a margin, so that strokes of one style all go the same way.
            finest = fmaxf(finest, 1.05f * dasher->pitch);
        }
    }
    g_array_free(all, TRUE);
    return finest;
}

// A place in the list of dashes, which repeats without end.
typedef struct {
    size_t index;
    double start; // of that dash or gap, along the subpath
} cursor_t;

static void advance(const dasher_t *dasher, cursor_t *cursor)
{
    cursor->start += dasher->style->dashes[cursor->index];
    cursor->index = (cursor->index + 1) % dasher->style->dash_count;
}

static point_t point_along(const segment_t *line, double share)
{
    return share >= 1 ? line->to : point_lerp(line->from, line->to, (float)fmax(share, 0));
}

// Cuts a line that runs from `from` to `to` along its subpath.
static void cut_line(const dasher_t *dasher, const segment_t *line, double from, double to,
                     bool is_last, cursor_t *cursor, display_list_t *lists[2])
{
    const stroke_style_t *style = dasher->style;
    const double pixel = (to - from) / point_distance(line->from, line->to);
    const double periods_passed = floor((from - cursor->start) / dasher->period);
    cursor->start += fmax(periods_passed - 1, 0) * dasher->period;
    // Far along a huge path, sums may be too coarse to move on.
    const double most_steps = (3 + (to - from) / dasher->period) * (double)style->dash_count;
    for (size_t steps = 0; (double)steps < most_steps; steps++) {
        const double start = cursor->start, length = style->dashes[cursor->index];
        const bool is_gap = cursor->index % 2 == 1;
        const bool is_dot = !is_gap && style->cap != CAP_BUTT && length < LONGEST_DOT * pixel;
        const double slack = is_last ? END_SLACK * pixel : 0;
        const point_t first = point_along(line, (start - from) / (to - from));
        if (start > (is_dot ? to + slack : to - slack)) {
            return;
        }
        if (is_dot && start + length >= from) {
            display_list_add_line(lists[0], first, first, (pen_t){ 0 });
        } else if (length > 0 && start < to && start + length > from) {
            const point_t last = point_along(line, (start + length - from) / (to - from));
            if (!point_equal(first, last)) {
                display_list_add_line(lists[is_gap], first, last, (pen_t){ 0 });
            }
        }
        if (!is_dot && start + length > to + slack) {
            return;
        }
        advance(dasher, cursor);
    }
}

static void cut_subpath(const dasher_t *dasher, const display_list_t *lines,
                        display_list_t *lists[2])
{
    const double offset = dasher->style->dash_offset;
    cursor_t cursor = { .start = dasher->period * floor(offset / dasher->period) - offset };
    const size_t first = lists[0]->count;
    double done = 0;
    for (size_t i = 0; i < lines->count; i++) {
        const segment_t *whole = &lines->segments[i];
        const double end = done + own_length(dasher, whole->from, whole->to);
        segment_t seen = *whole;
        if (clip_to_box(&seen.from, &seen.to, dasher->seen.low, dasher->seen.high)) {
            const double from = done + own_length(dasher, whole->from, seen.from);
            const double to = end - own_length(dasher, seen.to, whole->to);
            if (to > from) {
                cut_line(dasher, &seen, from, to, i + 1 == lines->count, &cursor, lists);
            }
        }
        done = end;
    }
    // A ring of dots may end on its first one.
    if (lists[0]->count > first + 1) {
        const segment_t *last = &lists[0]->segments[lists[0]->count - 1];
        const float apart = point_distance(last->from, lists[0]->segments[first].from);
        lists[0]->count -= point_equal(last->from, last->to) && apart < 2 * LONGEST_DOT;
    }
}

dashes_fate_t dashes_add(const painter_t *painter, const shape_t *shape, float finest_pitch,
                         display_list_t *dashes, display_list_t *gaps)
{
    const dasher_t dasher =
        shape->style.dashes ? measure(painter, shape) : (dasher_t){ .look_solid = true };
    if (dasher.look_solid || dasher.pitch < finest_pitch) {
        painter_flatten(painter, shape, false, dashes);
        return dasher.look_solid ? DASHES_NONE : DASHES_TOO_FINE;
    }
    const path_node_t *node = painter->scene->nodes + shape->first, *end = node + shape->count;
    display_list_t lines = { 0 };
    while (node < end) {
        lines.count = 0;
        node = chords_add_subpath(node, end, painter->tolerance, false, &lines);
        display_list_transform(&lines, 0, &painter->to_pixels, colour_grey(1));
        cut_subpath(&dasher, &lines, (display_list_t *[]){ dashes, gaps });
    }
    dashes->overflowed |= lines.overflowed;
    display_list_free(&lines);
    return DASHES_CUT;
}
