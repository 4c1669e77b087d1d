#include "input/svg/helper/outline.h"

#include "input/svg/helper/backdrop.h"
#include "input/svg/helper/chords.h"
#include "input/svg/helper/dashes.h"
#include "input/svg/helper/shading.h"
#include "vector/affine.h"

// A fill's edge shows between the dashes of its border. It is dim, so that they show on a scope.
static const float GAP_BRIGHTNESS = 0.3f;

// A shape in the page's colour that has less of its outline than this on ink is a bite out of it.
static const float WHOLE_SHARE = 0.9f;

// What the way up through the shapes leaves for the way down.
typedef struct {
    size_t first, end; // its lines in `traced`
    bool stroke_hides;
} layer_t;

typedef struct {
    painter_t painter;
    backdrop_t backdrop;
    float finest_pitch;
    display_list_t traced;              // the lines of every shape, before any are covered
    display_list_t stroke, gaps, lines; // of one shape
    findings_t *findings;
} outliner_t;

static dashes_fate_t flatten_stroke(outliner_t *outliner, const shape_t *shape)
{
    outliner->stroke.count = 0;
    outliner->gaps.count = 0;
    return dashes_add(&outliner->painter, shape, outliner->finest_pitch, &outliner->stroke,
                      &outliner->gaps);
}

// On a doubtful page, only what lies across other ink is taken to be meant to hide.
static bool is_paper(outliner_t *outliner, const svg_paint_t *paint, const display_list_t *lines,
                     float least_share_on_ink)
{
    backdrop_t *backdrop = &outliner->backdrop;
    if (!paper_matches(&backdrop->paper, paint)) {
        return false;
    }
    return backdrop->paper.kind != PAPER_DOUBTFUL ||
           backdrop_survey(backdrop, paint, lines).share_on_ink > least_share_on_ink;
}

// For a shape in the page's colour, before it is painted: whether it would go without a trace,
// although the page's colour is only a guess.
static bool is_lost_to_a_guess(outliner_t *outliner, const svg_paint_t *paint,
                               const display_list_t *lines)
{
    backdrop_t *backdrop = &outliner->backdrop;
    return backdrop->paper.kind == PAPER_GUESSED && lines->count > 0 &&
           backdrop_survey(backdrop, paint, lines).share_on_ink == 0;
}

// The edge of a bite is an edge of the shape that was bitten, and has its colour.
static void add_bite(outliner_t *outliner, const shape_t *shape, const display_list_t *run)
{
    for (size_t i = 0; i < run->count; i++) {
        const point_t middle = point_lerp(run->segments[i].from, run->segments[i].to, 0.5f);
        const svg_paint_t *ink = backdrop_ink_near(&outliner->backdrop, middle);
        const display_list_t one = { .segments = run->segments + i, .count = 1 };
        shading_add(ink && ink->opacity >= SCENE_OPAQUE ? ink : &shape->fill,
                    &outliner->painter.to_page, &one, &outliner->traced);
    }
}

// For a shape in the page's colour: an outline that is still whole is a mark on something.
static void add_marks_and_bites(outliner_t *outliner, const shape_t *shape,
                                const display_list_t *lines)
{
    for (size_t first = 0, end = 0; first < lines->count; first = end) {
        const segment_t *all = lines->segments;
        do {
            end++;
        } while (end < lines->count && point_equal(all[end - 1].to, all[end].from));
        const display_list_t run = { .segments = lines->segments + first, .count = end - first };
        if (point_equal(all[first].from, all[end - 1].to)) {
            shading_add(&shape->fill, &outliner->painter.to_page, &run, &outliner->traced);
        } else {
            add_bite(outliner, shape, &run);
        }
    }
}

// Paints a fill, and adds what shows of `lines`, which are on its edge.
static void trace_edge(outliner_t *outliner, const shape_t *shape, display_list_t *lines)
{
    backdrop_t *backdrop = &outliner->backdrop;
    const bool on_paper = is_paper(outliner, &shape->fill, lines, 0);
    if (on_paper && shape->stroke.opacity == 0 &&
        is_lost_to_a_guess(outliner, &shape->fill, lines)) {
        findings_add(outliner->findings, FINDING_WHITE_ON_WHITE, 0);
    }
    const float length = chords_length(lines);
    backdrop_add_fill(backdrop, shape);
    backdrop_cut_outline(backdrop, shape, on_paper, lines);
    if (on_paper && shape->fill.opacity >= SCENE_OPAQUE &&
        chords_length(lines) < WHOLE_SHARE * length) {
        add_marks_and_bites(outliner, shape, lines);
    } else {
        shading_add(&shape->fill, &outliner->painter.to_page, lines, &outliner->traced);
    }
}

static void trace_fill(outliner_t *outliner, const shape_t *shape)
{
    outliner->lines.count = 0;
    painter_flatten(&outliner->painter, shape, true, &outliner->lines);
    painter_clip(&outliner->painter, shape, true, &outliner->lines);
    trace_edge(outliner, shape, &outliner->lines);
}

static void trace_gaps(outliner_t *outliner, const shape_t *shape)
{
    const size_t first = outliner->traced.count;
    painter_clip(&outliner->painter, shape, false, &outliner->gaps);
    trace_edge(outliner, shape, &outliner->gaps);
    display_list_transform(&outliner->traced, first, &AFFINE_IDENTITY, colour_grey(GAP_BRIGHTNESS));
}

// Makes `lines` the part of the stroke that the clips leave.
static void clip_stroke(outliner_t *outliner, const shape_t *shape)
{
    display_list_t *lines = &outliner->lines;
    lines->count = 0;
    display_list_append(lines, &outliner->stroke);
    lines->overflowed |= outliner->stroke.overflowed;
    painter_clip(&outliner->painter, shape, false, lines);
}

// Paints a stroke in the colour of its ground, and leaves in `lines` what shows of it. Returns
// false if it is `all_on_ink` and mostly shows: it is then a mark like any other, and is left
// whole.
static bool cut_eraser(outliner_t *outliner, const shape_t *shape, bool on_paper, bool all_on_ink)
{
    const float length = chords_length(&outliner->lines);
    backdrop_add_stroke(&outliner->backdrop, shape, &outliner->stroke, true);
    backdrop_cut_stroke(&outliner->backdrop, shape, on_paper, &outliner->lines);
    if (!all_on_ink || chords_length(&outliner->lines) < length / 2) {
        return true;
    }
    clip_stroke(outliner, shape);
    return false;
}

// Returns whether the stroke hides what is under it, as one in the colour of its ground is meant
// to.
static bool trace_stroked(outliner_t *outliner, const shape_t *shape)
{
    backdrop_t *backdrop = &outliner->backdrop;
    display_list_t *lines = &outliner->lines;
    if (flatten_stroke(outliner, shape) == DASHES_TOO_FINE) {
        findings_add(outliner->findings, FINDING_DASHES, 0);
    }
    clip_stroke(outliner, shape);

    // A white line that merely meets or crosses coloured ones is part of the drawing.
    const float least_share_on_ink = 0.25f;
    const bool on_paper = is_paper(outliner, &shape->stroke, lines, least_share_on_ink);
    const bool meant_to_show = !on_paper && paper_matches(&backdrop->paper, &shape->stroke);
    const float share_alike = meant_to_show || shape->stroke.kind != INK_PLAIN
                                  ? 0
                                  : backdrop_survey(backdrop, &shape->stroke, lines).share_alike;
    const bool blends_in = share_alike > 0.5f, filled = shape->fill.opacity > 0;
    if (on_paper && !filled && is_lost_to_a_guess(outliner, &shape->stroke, lines)) {
        findings_add(outliner->findings, FINDING_WHITE_ON_WHITE, 0);
    }
    if (filled && blends_in) {
        trace_fill(outliner, shape);
        lines->count = 0;
    } else if (filled && outliner->gaps.count > 0) {
        trace_gaps(outliner, shape);
    } else {
        backdrop_add_fill(backdrop, shape);
    }
    bool erases = on_paper || blends_in;
    if (erases) {
        erases = cut_eraser(outliner, shape, on_paper, share_alike < 1 - WHOLE_SHARE);
    }
    if (!erases) {
        backdrop_add_stroke(backdrop, shape, &outliner->stroke, false);
    }
    shading_add(&shape->stroke, &outliner->painter.to_page, lines, &outliner->traced);
    return erases && shape->stroke.opacity >= SCENE_OPAQUE;
}

static void trace_bitmap(outliner_t *outliner, const shape_t *shape)
{
    const placed_bitmap_t *bitmap = shape->fill.bitmap;
    const transform_t to_pixels = affine_compose(&outliner->painter.to_pixels, bitmap->to_page);
    display_list_t *lines = &outliner->lines;
    lines->count = 0;
    display_list_append(lines, &bitmap->traced->lines);
    display_list_transform(lines, 0, &to_pixels, colour_grey(shape->fill.opacity));
    painter_clip(&outliner->painter, shape, false, lines);
    display_list_append(&outliner->traced, lines);
    backdrop_add_fill(&outliner->backdrop, shape);
}

static layer_t trace_shape(outliner_t *outliner, const shape_t *shape)
{
    layer_t layer = { .first = outliner->traced.count };
    if (shape->stroke.opacity > 0) {
        layer.stroke_hides = trace_stroked(outliner, shape);
    } else if (shape->fill.bitmap) {
        trace_bitmap(outliner, shape);
    } else {
        trace_fill(outliner, shape);
    }
    layer.end = outliner->traced.count;
    return layer;
}

// Adds a shape's lines backwards, since the shapes are taken from the top down.
static void add_uncovered(outliner_t *outliner, stencil_t *cover, const shape_t *shape,
                          const layer_t *layer, display_list_t *list)
{
    display_list_t *lines = &outliner->lines;
    lines->count = 0;
    for (size_t i = layer->first; i < layer->end; i++) {
        const segment_t *line = &outliner->traced.segments[i];
        display_list_add_line(lines, line->from, line->to, line->pen);
    }
    stencil_cut(cover, lines, KEEP_OFF_MARKS);
    for (size_t i = lines->count; i-- > 0;) {
        const segment_t *line = &lines->segments[i];
        display_list_add_line(list, line->from, line->to, line->pen);
    }
    if (layer->first == 0) {
        return; // nothing is under it
    }
    if (shape->fill.opacity >= SCENE_OPAQUE) {
        painter_mark_fill(&outliner->painter, cover, shape);
    }
    if (layer->stroke_hides) {
        flatten_stroke(outliner, shape);
        painter_mark_stroke(&outliner->painter, cover, shape, &outliner->stroke);
    }
}

static void reverse(display_list_t *list)
{
    for (size_t i = 0; i < list->count / 2; i++) {
        const segment_t early = list->segments[i];
        list->segments[i] = list->segments[list->count - 1 - i];
        list->segments[list->count - 1 - i] = early;
    }
}

// Returns false if memory runs out.
static bool outline_shapes(outliner_t *outliner, size_t first, display_list_t *list)
{
    const scene_t *scene = outliner->painter.scene;
    layer_t *layers = g_new0(layer_t, scene->shape_count + 1);
    for (size_t i = first; i < scene->shape_count && !outliner->traced.overflowed; i++) {
        if (!box_is_empty(painter_seen_part(&outliner->painter, &scene->shapes[i]))) {
            layers[i] = trace_shape(outliner, &scene->shapes[i]);
        }
    }
    bool has_memory = backdrop_free(&outliner->backdrop);
    stencil_t cover = { 0 };
    for (size_t i = scene->shape_count; i-- > first && !outliner->traced.overflowed;) {
        add_uncovered(outliner, &cover, &scene->shapes[i], &layers[i], list);
    }
    has_memory &= stencil_free(&cover);
    g_free(layers);
    reverse(list);
    display_list_transform(list, 0, &outliner->painter.to_page, colour_grey(1));
    return has_memory;
}

bool outline_scene(const scene_t *scene, const page_t *page, display_list_t *list,
                   findings_t *findings, problem_t *problem)
{
    const paper_t paper = paper_find(scene, page);
    outliner_t outliner = { .painter = painter_make(scene, paper.shape_count),
                            .findings = findings };
    outliner.backdrop = backdrop_make(&outliner.painter, paper);
    outliner.finest_pitch = dashes_finest_pitch(&outliner.painter);
    bool good = outline_shapes(&outliner, paper.shape_count, list);
    good &= painter_free(&outliner.painter);
    good &= !list->overflowed && !outliner.traced.overflowed && !outliner.lines.overflowed;
    display_list_free(&outliner.traced);
    display_list_free(&outliner.stroke);
    display_list_free(&outliner.gaps);
    display_list_free(&outliner.lines);
    if (!good) {
        return FAIL(problem, "it is too complex: the limit is %d segments; simplify it",
                    DISPLAY_LIST_MAX_SEGMENTS);
    }
    return true;
}
