#include "input/svg/helper/outline.h"

#include "input/svg/helper/stencil.h"

// In the stencil's pixels.
static const float FINEST_TOLERANCE = 0.5f, BORDER = 4, CLIP_SLACK = 0.5f;

enum { CURVE_MAX_STEPS = 256, CURVE_SEGMENT_BUDGET = 400000 };

static const float OPAQUE = 0.95f, PAGE_SHARE = 0.97f, GREY_CHROMA = 0.1f;

typedef struct {
    const scene_t *scene;
    transform_t to_pixels;
    float tolerance;
    stencil_t cover;    // the opaque fills above
    stencil_t window;   // what the clips let one shape show
    stencil_t patch;    // a run of fills in one colour, which look like one shape
    size_t patch_first; // the shape with which that run starts
    bool patch_painted;
    display_list_t lines, scratch;
} outliner_t;

static float linear_light(float srgb)
{
    return srgb <= 0.04045f ? srgb / 12.92f : powf((srgb + 0.055f) / 1.055f, 2.4f);
}

// A beam has no dark ink: a colour keeps its hue at full power, and black and greys are white.
static colour_t beam_colour(svg_paint_t paint)
{
    const colour_t c = { clampf(paint.srgb.r, 0, 1), clampf(paint.srgb.g, 0, 1),
                         clampf(paint.srgb.b, 0, 1) };
    if (colour_brightness(c) - fminf(c.r, fminf(c.g, c.b)) < GREY_CHROMA) {
        return colour_grey(paint.opacity);
    }
    const colour_t light = { linear_light(c.r), linear_light(c.g), linear_light(c.b) };
    const float strongest = colour_brightness(light);
    return colour_scale((colour_t){ light.r / strongest, light.g / strongest, light.b / strongest },
                        paint.opacity);
}

// The lowest fills that cover the page, and then any in the page's own colour, which do not show.
// The top shape is never one of them.
static size_t count_background(const scene_t *scene, box_t page)
{
    const float most = PAGE_SHARE * (page.high.x - page.low.x) * (page.high.y - page.low.y);
    const colour_t *paper = NULL;
    size_t count = 0;
    for (; count + 1 < scene->shape_count; count++) {
        const shape_t *shape = &scene->shapes[count];
        const box_t part = box_overlap(shape->bounds, page);
        const point_t size = point_sub(part.high, part.low);
        const bool covers = shape_is_box(shape) && !box_is_empty(part) && size.x * size.y >= most;
        bool clipped = false;
        for (size_t c = shape->clip; c > 0; c = scene->clips[c].clip) {
            clipped |= !shape_is_box(&scene->clips[c]) || scene->clips[c].area < most;
        }
        const bool blends_in = paper && colour_equal(*paper, shape->fill.srgb);
        if (shape->stroke.opacity > 0 || !((covers && !clipped) || blends_in)) {
            break;
        }
        paper = &shape->fill.srgb;
    }
    return count;
}

// The box that a shape's clips confine it to, on the page.
static box_t clip_bounds(const scene_t *scene, const shape_t *shape)
{
    box_t box = scene->clips[0].bounds;
    for (size_t c = shape->clip; c > 0; c = scene->clips[c].clip) {
        box = box_overlap(box, scene->clips[c].bounds);
    }
    return box;
}

static box_t box_in_pixels(const outliner_t *outliner, box_t box)
{
    return (box_t){ transform_point(&outliner->to_pixels, box.low),
                    transform_point(&outliner->to_pixels, box.high) };
}

// Wang's bound on how many chords keep within the tolerance. `curve` is its first marked node.
static float curve_steps(const outliner_t *outliner, const path_node_t *curve)
{
    float bend = 0;
    for (int i = 0; i < 2; i++) {
        bend = fmaxf(bend, point_distance(point_add(curve[i - 1].at, curve[i + 1].at),
                                          point_scale(curve[i].at, 2)));
    }
    bend *= outliner->to_pixels.x_axis.x;
    return clampf(ceilf(sqrtf(0.75f * bend / outliner->tolerance)), 1, CURVE_MAX_STEPS);
}

static point_t curve_point(const path_node_t *curve, float t)
{
    const point_t middle = point_lerp(curve[0].at, curve[1].at, t);
    return point_lerp(point_lerp(point_lerp(curve[-1].at, curve[0].at, t), middle, t),
                      point_lerp(middle, point_lerp(curve[1].at, curve[2].at, t), t), t);
}

// Adds a shape's chords, in pixels. A stroke that goes nowhere is a dot.
static void flatten(const outliner_t *outliner, const shape_t *shape, bool closed,
                    display_list_t *lines)
{
    const path_node_t *node = outliner->scene->nodes + shape->first, *end = node + shape->count;
    const size_t first = lines->count;
    while (node < end) {
        const size_t before = lines->count;
        const point_t start = node->at;
        point_t last = start;
        for (node++; node < end && node->kind != NODE_MOVE; node++) {
            if (node->kind == NODE_CURVE) {
                const int steps = (int)curve_steps(outliner, node);
                for (int i = 1; i < steps; i++) {
                    const point_t next = curve_point(node, (float)i / (float)steps);
                    display_list_add_line(lines, last, next, (pen_t){ 0 });
                    last = next;
                }
                node += 2;
            }
            if (!point_equal(last, node->at)) {
                display_list_add_line(lines, last, node->at, (pen_t){ 0 });
                last = node->at;
            }
        }
        const bool needs_closing = closed && !point_equal(last, start);
        const bool is_dot = !closed && lines->count == before;
        if (needs_closing || is_dot) {
            display_list_add_line(lines, last, start, (pen_t){ 0 });
        }
    }
    display_list_transform(lines, first, &outliner->to_pixels, colour_grey(1));
}

static void confine(outliner_t *outliner, stencil_t *stencil, const shape_t *shape)
{
    outliner->scratch.count = 0;
    flatten(outliner, shape, true, &outliner->scratch);
    stencil_confine(stencil, &outliner->scratch, shape->even_odd);
}

// Marks what the clips leave of the box, and of the shape's inside if `inside`.
static void paint_clipped(outliner_t *outliner, stencil_t *stencil, const shape_t *shape,
                          bool inside, box_t box)
{
    const shape_t *clips = outliner->scene->clips;
    for (size_t c = shape->clip; c > 0; c = clips[c].clip) {
        if (!shape_is_box(&clips[c])) {
            confine(outliner, stencil, &clips[c]);
        }
    }
    if (inside) {
        confine(outliner, stencil, shape);
    }
    stencil_paint(stencil, box);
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

// Where a clip cuts a fill, the clip's edge is part of the outline.
static void apply_clips(outliner_t *outliner, const shape_t *shape, box_t seen)
{
    const bool as_fill = shape->stroke.opacity == 0;
    const box_t own = box_in_pixels(outliner, shape->bounds);
    const bool cut_by_box = !box_contains(box_grown(seen, BORDER / 2), own);
    bool cut_by_curve = false;
    const bool affordable = !stencil_is_spent(&outliner->window);
    for (size_t c = shape->clip; affordable && c > 0; c = outliner->scene->clips[c].clip) {
        const shape_t *clip = &outliner->scene->clips[c];
        cut_by_curve |= !shape_is_box(clip);
        if (as_fill && !shape_is_box(clip)) {
            flatten(outliner, clip, true, &outliner->lines);
        }
    }
    const bool framed = affordable && as_fill && cut_by_box;
    if (framed) {
        const box_t box = box_in_pixels(outliner, clip_bounds(outliner->scene, shape));
        const point_t corners[] = {
            box.low, { box.high.x, box.low.y }, box.high, { box.low.x, box.high.y }
        };
        // A curved clip brings its own edge, which touches its bounds.
        display_list_add_stroke(&outliner->lines, corners, cut_by_curve ? 0 : COUNT_OF(corners),
                                true, (pen_t){ 0 });
    }
    keep_in_box(&outliner->lines, box_grown(seen, CLIP_SLACK));
    if (framed || cut_by_curve) {
        stencil_wipe(&outliner->window, box_grown(seen, BORDER));
        paint_clipped(outliner, &outliner->window, shape, as_fill, box_grown(seen, CLIP_SLACK));
        stencil_cut(&outliner->window, &outliner->lines, KEEP_ON_MARKS);
    }
}

// In pixels; empty if the clips leave nothing.
static box_t seen_part(const outliner_t *outliner, const shape_t *shape)
{
    const box_t allowed = box_in_pixels(outliner, clip_bounds(outliner->scene, shape));
    return box_overlap(box_in_pixels(outliner, shape->bounds), box_grown(allowed, CLIP_SLACK));
}

static bool is_plain_fill(const shape_t *shape, colour_t srgb)
{
    return shape->stroke.opacity == 0 && shape->fill.opacity >= OPAQUE &&
           colour_equal(shape->fill.srgb, srgb);
}

// Starts on the run of like fills whose top is `last`, and which goes no lower than `lowest`.
static void begin_patch(outliner_t *outliner, size_t lowest, size_t last)
{
    const shape_t *shapes = outliner->scene->shapes;
    box_t bounds = box_empty();
    size_t first = last + 1;
    while (first > lowest && is_plain_fill(&shapes[first - 1], shapes[last].fill.srgb)) {
        first--;
        box_include(&bounds, shapes[first].bounds.low);
        box_include(&bounds, shapes[first].bounds.high);
    }
    outliner->patch_first = first < last ? first : last;
    outliner->patch_painted = first <= last && !stencil_is_spent(&outliner->patch);
    if (outliner->patch_painted) {
        stencil_wipe(&outliner->patch, box_grown(box_in_pixels(outliner, bounds), BORDER));
        for (size_t i = first; i <= last && !stencil_is_spent(&outliner->patch); i++) {
            // With no slack, or an outline along a clip's edge would count as inside the patch.
            const box_t seen =
                box_overlap(shapes[i].bounds, clip_bounds(outliner->scene, &shapes[i]));
            paint_clipped(outliner, &outliner->patch, &shapes[i], true,
                          box_in_pixels(outliner, seen));
        }
    }
}

// Adds a shape's lines backwards, since the shapes are taken from the top down.
static void trace_shape(outliner_t *outliner, const shape_t *shape, display_list_t *list)
{
    const box_t seen = seen_part(outliner, shape);
    if (box_is_empty(seen)) {
        return;
    }
    const bool stroked = shape->stroke.opacity > 0;
    outliner->lines.count = 0;
    flatten(outliner, shape, !stroked, &outliner->lines);
    apply_clips(outliner, shape, seen);
    if (outliner->patch_painted) {
        stencil_cut(&outliner->patch, &outliner->lines, KEEP_ON_EDGES);
    }
    stencil_cut(&outliner->cover, &outliner->lines, KEEP_OFF_MARKS);
    if (shape->fill.opacity >= OPAQUE && !stencil_is_spent(&outliner->cover)) {
        paint_clipped(outliner, &outliner->cover, shape, true, seen);
    }
    const pen_t pen = { .colour = beam_colour(stroked ? shape->stroke : shape->fill) };
    for (size_t i = outliner->lines.count; i-- > 0;) {
        const segment_t *line = &outliner->lines.segments[i];
        display_list_add_line(list, (point_t){ line->from.x, -line->from.y },
                              (point_t){ line->to.x, -line->to.y }, pen);
    }
    list->overflowed |= outliner->lines.overflowed;
}

// Spreads the ink over the stencil, and coarsens the curves if there are very many.
static void choose_scale(outliner_t *outliner, size_t first_shape)
{
    const scene_t *scene = outliner->scene;
    box_t ink = box_empty();
    for (const shape_t *s = scene->shapes + first_shape; s < scene->shapes + scene->shape_count;
         s++) {
        const box_t seen = box_overlap(s->bounds, clip_bounds(scene, s));
        if (!box_is_empty(seen)) {
            box_include(&ink, seen.low);
            box_include(&ink, seen.high);
        }
    }
    const float middle = STENCIL_PIXELS / 2.0f;
    ink = box_is_empty(ink) ? scene->clips[0].bounds : ink;
    outliner->to_pixels = box_fit(ink, middle - BORDER);
    outliner->to_pixels.origin = point_add(outliner->to_pixels.origin, (point_t){ middle, middle });

    outliner->tolerance = FINEST_TOLERANCE;
    double steps = 0;
    for (size_t i = 0; i < scene->node_count; i++) {
        steps += scene->nodes[i].kind == NODE_CURVE ? curve_steps(outliner, &scene->nodes[i]) : 0;
    }
    const float excess = fmaxf(1, (float)steps / CURVE_SEGMENT_BUDGET);
    outliner->tolerance *= excess * excess;
}

static void reverse(display_list_t *list)
{
    for (size_t i = 0; i < list->count / 2; i++) {
        const segment_t early = list->segments[i];
        list->segments[i] = list->segments[list->count - 1 - i];
        list->segments[list->count - 1 - i] = early;
    }
}

bool outline_scene(const scene_t *scene, box_t page, display_list_t *list, problem_t *problem)
{
    outliner_t outliner = { .scene = scene, .patch_first = scene->shape_count };
    bool has_memory = stencil_init(&outliner.cover);
    has_memory &= stencil_init(&outliner.window);
    has_memory &= stencil_init(&outliner.patch);
    if (has_memory && scene->shape_count > 0) {
        const size_t background = count_background(scene, page);
        choose_scale(&outliner, background);
        for (size_t end = scene->shape_count; end > background && !list->overflowed; end--) {
            const size_t i = end - 1;
            if (i < outliner.patch_first) {
                begin_patch(&outliner, background, i);
            }
            trace_shape(&outliner, &scene->shapes[i], list);
        }
        reverse(list);
    }
    stencil_free(&outliner.cover);
    stencil_free(&outliner.window);
    stencil_free(&outliner.patch);
    display_list_free(&outliner.lines);
    display_list_free(&outliner.scratch);
    if (!has_memory || list->overflowed) {
        return FAIL(problem, "it is too complex: the limit is %d segments; simplify it",
                    DISPLAY_LIST_MAX_SEGMENTS);
    }
    if (list->count == 0) {
        return FAIL(problem, "it has no visible lines or shapes on its page");
    }
    return true;
}
