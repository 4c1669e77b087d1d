#include "input/svg/helper/painter.h"

#include "input/svg/helper/chords.h"
#include "vector/affine.h"

// In pixels.
static const float FINEST_TOLERANCE = 0.5f, BORDER = 4, CLIP_SLACK = 0.5f, THINNEST_STROKE = 3;

enum { CURVE_SEGMENT_BUDGET = 400000 };

painter_t painter_make(const scene_t *scene, size_t first_shape)
{
    box_t ink = box_empty();
    for (size_t i = first_shape; i < scene->shape_count; i++) {
        const shape_t *shape = &scene->shapes[i];
        const box_t seen = box_overlap(shape->bounds, scene_clip_bounds(scene, shape));
        if (!box_is_empty(seen)) {
            box_include(&ink, seen.low);
            box_include(&ink, seen.high);
        }
    }
    const float middle = STENCIL_PIXELS / 2.0f;
    ink = box_is_empty(ink) ? scene->clips[0].bounds : ink;
    painter_t painter = { .scene = scene, .to_pixels = box_fit(ink, middle - BORDER) };
    painter.to_pixels.origin = point_add(painter.to_pixels.origin, (point_t){ middle, middle });
    painter.to_page = affine_inverse(&painter.to_pixels);

    painter.tolerance = FINEST_TOLERANCE / painter.to_pixels.x_axis.x;
    double steps = 0;
    for (size_t i = 0; i < scene->node_count; i++) {
        const path_node_t *node = &scene->nodes[i];
        steps += node->kind == NODE_CURVE ? chords_of_curve(node, painter.tolerance) : 0;
    }
    const float excess = fmaxf(1, (float)steps / CURVE_SEGMENT_BUDGET);
    painter.tolerance *= excess * excess;
    return painter;
}

bool painter_free(painter_t *painter)
{
    display_list_free(&painter->scratch);
    return stencil_free(&painter->window);
}

static box_t box_in_pixels(const painter_t *painter, box_t box)
{
    return (box_t){ transform_point(&painter->to_pixels, box.low),
                    transform_point(&painter->to_pixels, box.high) };
}

static box_t allowed_box(const painter_t *painter, const shape_t *shape)
{
    return box_in_pixels(painter, scene_clip_bounds(painter->scene, shape));
}

box_t painter_seen_part(const painter_t *painter, const shape_t *shape)
{
    return box_overlap(box_in_pixels(painter, shape->bounds),
                       box_grown(allowed_box(painter, shape), CLIP_SLACK));
}

float painter_stroke_width(const painter_t *painter, const shape_t *shape)
{
    const float scale = affine_scale(&shape->to_page) * painter->to_pixels.x_axis.x;
    return clampf(shape->style.width * scale, THINNEST_STROKE, STENCIL_PIXELS);
}

void painter_flatten(const painter_t *painter, const shape_t *shape, bool closed,
                     display_list_t *lines)
{
    const size_t first = lines->count;
    chords_add(painter->scene, shape, painter->tolerance, closed, lines);
    display_list_transform(lines, first, &painter->to_pixels, colour_grey(1));
}

static void confine(painter_t *painter, stencil_t *stencil, const shape_t *shape)
{
    painter->scratch.count = 0;
    painter_flatten(painter, shape, true, &painter->scratch);
    stencil_confine(stencil, &painter->scratch, shape->even_odd);
}

static void confine_to_curved_clips(painter_t *painter, stencil_t *stencil, const shape_t *shape)
{
    const shape_t *clips = painter->scene->clips;
    for (size_t c = shape->clip; c > 0; c = clips[c].clip) {
        if (!shape_is_box(&clips[c])) {
            confine(painter, stencil, &clips[c]);
        }
    }
}

void painter_mark_fill(painter_t *painter, stencil_t *stencil, const shape_t *shape)
{
    if (stencil_is_spent(stencil)) {
        return;
    }
    const box_t box =
        box_overlap(box_in_pixels(painter, shape->bounds), allowed_box(painter, shape));
    const placed_bitmap_t *bitmap = shape->fill.bitmap;
    confine_to_curved_clips(painter, stencil, shape);
    if (bitmap && !bitmap->traced->is_opaque) {
        const transform_t to_pixels = affine_compose(&painter->to_pixels, bitmap->to_page);
        stencil_paint_bitmap(stencil, box, &bitmap->traced->sketch, &to_pixels);
    } else {
        confine(painter, stencil, shape);
        stencil_paint(stencil, box);
    }
}

void painter_mark_stroke(painter_t *painter, stencil_t *stencil, const shape_t *shape,
                         const display_list_t *lines)
{
    if (!stencil_is_spent(stencil)) {
        const float width = painter_stroke_width(painter, shape);
        const box_t reach = box_grown(box_in_pixels(painter, shape->bounds), width);
        confine_to_curved_clips(painter, stencil, shape);
        stencil_paint_stroke(stencil, box_overlap(reach, allowed_box(painter, shape)), lines, width,
                             shape->style.cap != CAP_BUTT);
    }
}

static void keep_in_box(display_list_t *lines, box_t box)
{
    size_t kept = 0;
    for (size_t i = 0; i < lines->count; i++) {
        segment_t line = lines->segments[i];
        if (clip_to_box(&line.from, &line.to, box.low, box.high)) {
            lines->segments[kept++] = line;
        }
    }
    lines->count = kept;
}

void painter_clip(painter_t *painter, const shape_t *shape, bool as_fill, display_list_t *lines)
{
    const box_t seen = painter_seen_part(painter, shape);
    const box_t own = box_in_pixels(painter, shape->bounds);
    const bool cut_by_box = !box_contains(box_grown(seen, BORDER / 2), own);
    bool cut_by_curve = false;
    const bool affordable = !stencil_is_spent(&painter->window);
    for (size_t c = shape->clip; affordable && c > 0; c = painter->scene->clips[c].clip) {
        const shape_t *clip = &painter->scene->clips[c];
        cut_by_curve |= !shape_is_box(clip);
        if (as_fill && !shape_is_box(clip)) {
            painter_flatten(painter, clip, true, lines);
        }
    }
    const bool framed = affordable && as_fill && cut_by_box;
    // A curved clip brings its own edge, which touches its bounds.
    if (framed && !cut_by_curve) {
        const box_t box = allowed_box(painter, shape);
        const point_t corners[] = {
            box.low, { box.high.x, box.low.y }, box.high, { box.low.x, box.high.y }
        };
        display_list_add_stroke(lines, corners, COUNT_OF(corners), true, (pen_t){ 0 });
    }
    keep_in_box(lines, box_grown(seen, CLIP_SLACK));
    if (framed || cut_by_curve) {
        stencil_wipe(&painter->window, box_grown(seen, BORDER));
        confine_to_curved_clips(painter, &painter->window, shape);
        if (as_fill) {
            confine(painter, &painter->window, shape);
        }
        stencil_paint(&painter->window, box_grown(seen, CLIP_SLACK));
        stencil_cut(&painter->window, lines, KEEP_ON_MARKS);
    }
}
