#include "input/svg/helper/paper.h"

static const float PAGE_SHARE = 0.97f, DARKEST_BRIGHT_INK = 0.55f;

// A drawing is meant for white if it has this much dark ink, or other ink, for each of white.
static const float DARK_FOR_WHITE = 0.25f, OTHER_FOR_WHITE = 2;

bool paper_matches(const paper_t *paper, const svg_paint_t *paint)
{
    return paper->kind != PAPER_UNEVEN && paint->opacity > 0 && paint->kind == INK_PLAIN &&
           colours_apart(paper->srgb, paint->srgb) <= PAPER_ALIKE;
}

static bool is_background(const scene_t *scene, const shape_t *shape, box_t page)
{
    const float most = PAGE_SHARE * (page.high.x - page.low.x) * (page.high.y - page.low.y);
    for (size_t c = shape->clip; c > 0; c = scene->clips[c].clip) {
        if (!shape_is_box(&scene->clips[c]) || scene->clips[c].area < most) {
            return false;
        }
    }
    const box_t part = box_overlap(shape->bounds, page);
    const point_t size = point_sub(part.high, part.low);
    const bool bordered = shape->stroke.opacity > 0 &&
                          colours_apart(shape->stroke.srgb, shape->fill.srgb) > PAPER_ALIKE;
    return shape->fill.opacity > 0 && !shape->fill.bitmap && !bordered && shape_is_box(shape) &&
           !box_is_empty(part) && size.x * size.y >= most;
}

static void paint_over(paper_t *paper, const svg_paint_t *paint)
{
    if (paint->kind == INK_PLAIN && paint->opacity >= SCENE_OPAQUE) {
        paper->kind = PAPER_KNOWN;
        paper->srgb = paint->srgb;
    } else if (!paper_matches(paper, paint)) {
        paper->kind = PAPER_UNEVEN;
    }
}

static float length_of_nodes(const scene_t *scene, const shape_t *shape)
{
    const path_node_t *nodes = scene->nodes + shape->first;
    float length = 0;
    for (size_t i = 1; i < shape->count; i++) {
        length += nodes[i].kind == NODE_MOVE ? 0 : point_distance(nodes[i - 1].at, nodes[i].at);
    }
    return length;
}

// For a page that no shape paints.
static paper_kind_t weigh_inks(const scene_t *scene, const paper_t *paper, bool named)
{
    float alike = 0, dark = 0, other = 0;
    for (size_t i = paper->shape_count; i < scene->shape_count; i++) {
        const shape_t *shape = &scene->shapes[i];
        const bool stroke_shows =
            shape->stroke.opacity > 0 && !paper_matches(paper, &shape->stroke);
        const svg_paint_t *paint =
            stroke_shows || shape->fill.opacity == 0 ? &shape->stroke : &shape->fill;
        const float ink = paint->opacity * length_of_nodes(scene, shape);
        if (paper_matches(paper, paint)) {
            alike += ink;
        } else {
            other += ink;
            dark += colour_brightness(paint->srgb) < DARKEST_BRIGHT_INK ? ink : 0;
        }
    }
    if (named) {
        return other > 0 ? PAPER_KNOWN : PAPER_DOUBTFUL;
    }
    const bool for_white = dark > DARK_FOR_WHITE * alike || other > OTHER_FOR_WHITE * alike;
    return for_white ? PAPER_GUESSED : PAPER_DOUBTFUL;
}

paper_t paper_find(const scene_t *scene, const page_t *page)
{
    const bool named = page->tint.opacity >= SCENE_OPAQUE;
    paper_t paper = { .kind = PAPER_DOUBTFUL, .srgb = named ? page->tint.srgb : colour_grey(1) };
    while (paper.shape_count + !page->may_be_blank < scene->shape_count &&
           is_background(scene, &scene->shapes[paper.shape_count], page->box)) {
        paint_over(&paper, &scene->shapes[paper.shape_count].fill);
        paper.shape_count++;
    }
    if (paper.kind == PAPER_DOUBTFUL) {
        paper.kind = weigh_inks(scene, &paper, named);
    }
    return paper;
}
