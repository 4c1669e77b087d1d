#include "input/svg/helper/backdrop.h"

// In pixels.
static const float FINE_STEP = 2, COARSE_STEP = 32, PAST_AN_EDGE = 1.5f;
static const point_t NEIGHBOURS[] = { { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } };

// A stroke is drawn with no width, so there is no edge to show where a shape only crosses it. That
// is where they meet for less than this many of its widths.
static const float WIDTHS_A_CROSSING = 4;

// In a bitmap: the difference of colour that may be noise, and a crossing in pixels.
static const float BITMAP_NOISE = 0.06f, WIDEST_PEN_CROSSING = 64;

// Fills have the rest of the stencil's work to themselves.
static const double STROKES_SHARE = 0.5;

// A mark is the number of a shape times MARK_KINDS, and one of these.
enum { MARK_FILL = 1, MARK_STROKE, MARK_GROUND_STROKE, MARK_KINDS };

typedef struct {
    const backdrop_t *backdrop;
    const svg_paint_t *paint;
    bool on_paper;
    float reach; // from a stroke's middle to what is beside it
} viewer_t;

backdrop_t backdrop_make(painter_t *painter, paper_t paper)
{
    const scene_t *scene = painter->scene;
    size_t end = scene->shape_count;
    while (end > 0 && scene->shapes[end - 1].fill.opacity == 0 &&
           !paper_matches(&paper, &scene->shapes[end - 1].stroke)) {
        end--;
    }
    return (backdrop_t){ painter, paper, { .numbered = true }, end > 0 ? end - 1 : 0 };
}

bool backdrop_free(backdrop_t *backdrop)
{
    return stencil_free(&backdrop->stencil);
}

static const shape_t *shape_of(const backdrop_t *backdrop, uint32_t mark)
{
    return &backdrop->painter->scene->shapes[mark / MARK_KINDS];
}

static const svg_paint_t *paint_of(const backdrop_t *backdrop, uint32_t mark)
{
    const shape_t *shape = shape_of(backdrop, mark);
    return mark % MARK_KINDS == MARK_FILL ? &shape->fill : &shape->stroke;
}

static uint32_t mark_at(const backdrop_t *backdrop, point_t at)
{
    const uint32_t mark = stencil_mark_at(&backdrop->stencil, at);
    return mark / MARK_KINDS < backdrop->painter->scene->shape_count ? mark : 0;
}

// A gradient does not match a plain colour, or a shape would lose the side that fades into it.
static bool looks_the_same(const viewer_t *viewer, const svg_paint_t *ground, point_t at)
{
    const svg_paint_t *paint = viewer->paint;
    if (ground->opacity < SCENE_OPAQUE || ground->kind != paint->kind) {
        return false;
    }
    if (ground == paint) {
        return true;
    }
    const point_t on_page = transform_point(&viewer->backdrop->painter->to_page, at);
    return colours_apart(paint_at(ground, on_page).srgb, paint_at(paint, on_page).srgb) <=
           PAPER_ALIKE;
}

// A bitmap may be a drawing, whose lines are to be treated as strokes.
static float contrast_with_bitmap(const viewer_t *viewer, const svg_paint_t *bitmap, point_t at)
{
    const point_t on_page = transform_point(&viewer->backdrop->painter->to_page, at);
    const float apart = colours_apart(paint_at(bitmap, on_page).srgb, viewer->paint->srgb);
    return viewer->on_paper && apart < BITMAP_NOISE ? STENCIL_DROP : WIDEST_PEN_CROSSING;
}

// The verdict, for a stencil, on a line that has this point beside it.
static float contrast_at(const viewer_t *viewer, point_t at)
{
    const backdrop_t *backdrop = viewer->backdrop;
    const uint32_t mark = mark_at(backdrop, at);
    if (mark == 0) {
        return viewer->on_paper ? STENCIL_DROP : 0;
    }
    if (mark % MARK_KINDS == MARK_STROKE) {
        return WIDTHS_A_CROSSING *
               painter_stroke_width(backdrop->painter, shape_of(backdrop, mark));
    }
    const svg_paint_t *ground = paint_of(backdrop, mark);
    if (ground->bitmap) {
        return contrast_with_bitmap(viewer, ground, at);
    }
    return looks_the_same(viewer, ground, at) ? STENCIL_DROP : 0;
}

survey_t backdrop_survey(backdrop_t *backdrop, const svg_paint_t *paint,
                         const display_list_t *lines)
{
    const viewer_t viewer = { backdrop, paint, paper_matches(&backdrop->paper, paint), 0 };
    survey_t survey = { .share_alike = viewer.on_paper };
    if (!backdrop->stencil.pixels || stencil_is_spent(&backdrop->stencil)) {
        return survey;
    }
    const float step = viewer.on_paper ? FINE_STEP : COARSE_STEP;
    float alike = 0, on_ink = 0, all = 0;
    for (size_t i = 0; i < lines->count; i++) {
        const segment_t *line = &lines->segments[i];
        const float length = clampf(point_distance(line->from, line->to), 1, 2 * STENCIL_PIXELS);
        const float steps = ceilf(length / step);
        for (int k = 0; k < (int)steps; k++) {
            const point_t at = point_lerp(line->from, line->to, ((float)k + 0.5f) / steps);
            const uint32_t mark = mark_at(backdrop, at);
            alike += contrast_at(&viewer, at) == STENCIL_DROP ? length / steps : 0;
            const bool is_ink = mark && !paper_matches(&backdrop->paper, paint_of(backdrop, mark));
            on_ink += is_ink ? length / steps : 0;
        }
        all += length;
        backdrop->stencil.work += steps;
    }
    survey.share_alike = all > 0 ? alike / all : 0;
    survey.share_on_ink = all > 0 ? on_ink / all : 0;
    return survey;
}

// Returns false for a paint that would change nothing that matters here.
static bool choose_mark(backdrop_t *backdrop, const shape_t *shape, uint32_t kind)
{
    const size_t number = (size_t)(shape - backdrop->painter->scene->shapes);
    backdrop->stencil.mark = (uint32_t)number * MARK_KINDS + kind;
    const svg_paint_t *paint = paint_of(backdrop, backdrop->stencil.mark);
    return paint->opacity >= SCENE_OPAQUE ||
           (paint->opacity > 0 && !paper_matches(&backdrop->paper, paint));
}

void backdrop_add_fill(backdrop_t *backdrop, const shape_t *shape)
{
    if (choose_mark(backdrop, shape, MARK_FILL)) {
        painter_mark_fill(backdrop->painter, &backdrop->stencil, shape);
    }
}

void backdrop_add_stroke(backdrop_t *backdrop, const shape_t *shape, const display_list_t *lines,
                         bool ground)
{
    const bool matters = shape < backdrop->painter->scene->shapes + backdrop->strokes_end &&
                         stencil_share_used(&backdrop->stencil) < STROKES_SHARE;
    if ((ground || matters) &&
        choose_mark(backdrop, shape, ground ? MARK_GROUND_STROKE : MARK_STROKE)) {
        painter_mark_stroke(backdrop->painter, &backdrop->stencil, shape, lines);
    }
}

static float judge_outline(const void *viewer, point_t at, point_t across)
{
    (void)across;
    float verdict = STENCIL_DROP;
    for (size_t i = 0; i < COUNT_OF(NEIGHBOURS) && verdict > 0; i++) {
        const float own = contrast_at(viewer, point_add(at, NEIGHBOURS[i]));
        verdict = own < verdict ? own : verdict;
    }
    return verdict;
}

// It shows beside a fill, but must lie on another stroke with both its sides.
static float judge_stroke(const void *context, point_t at, point_t across)
{
    const viewer_t *viewer = context;
    const point_t side = point_scale(across, viewer->reach);
    const float left = contrast_at(viewer, point_add(at, side));
    const float right = contrast_at(viewer, point_sub(at, side));
    return left == 0 || right == 0 ? 0 : fmaxf(left, right);
}

void backdrop_cut_outline(backdrop_t *backdrop, const shape_t *shape, bool on_paper,
                          display_list_t *lines)
{
    if (!stencil_is_spent(&backdrop->stencil)) {
        const viewer_t viewer = { backdrop, &shape->fill, on_paper, 0 };
        stencil_cut_by(&backdrop->stencil, lines, judge_outline, &viewer);
    }
}

void backdrop_cut_stroke(backdrop_t *backdrop, const shape_t *shape, bool on_paper,
                         display_list_t *lines)
{
    if (!stencil_is_spent(&backdrop->stencil)) {
        const float reach = painter_stroke_width(backdrop->painter, shape) / 2 + PAST_AN_EDGE;
        const viewer_t viewer = { backdrop, &shape->stroke, on_paper, reach };
        stencil_cut_by(&backdrop->stencil, lines, judge_stroke, &viewer);
    }
}

const svg_paint_t *backdrop_ink_near(const backdrop_t *backdrop, point_t at)
{
    for (size_t i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
        const uint32_t mark = mark_at(backdrop, point_add(at, NEIGHBOURS[i]));
        if (mark && !paper_matches(&backdrop->paper, paint_of(backdrop, mark))) {
            return paint_of(backdrop, mark);
        }
    }
    return NULL;
}
