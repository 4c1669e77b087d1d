// painter.h: a scene's shapes in a stencil's pixels, and what their clips leave of them.
#pragma once

#include "input/svg/helper/scene.h"
#include "input/svg/helper/stencil.h"

typedef struct {
    const scene_t *scene;
    transform_t to_pixels, to_page;
    float tolerance;  // of chords, on the page
    stencil_t window; // what the clips let one shape show
    display_list_t scratch;
} painter_t;

// Spreads the shapes from `first_shape` on over the stencil, and coarsens the curves if there are
// very many.
painter_t painter_make(const scene_t *scene, size_t first_shape);

// False if memory ran out at any time.
bool painter_free(painter_t *painter);

// The part of a shape's bounds that its clips may leave; it can be empty.
box_t painter_seen_part(const painter_t *painter, const shape_t *shape);

float painter_stroke_width(const painter_t *painter, const shape_t *shape);

// Adds a shape's chords.
void painter_flatten(const painter_t *painter, const shape_t *shape, bool closed,
                     display_list_t *lines);

// Cuts a shape's lines to its clips. Where one cuts a fill, its edge is part of the outline.
void painter_clip(painter_t *painter, const shape_t *shape, bool as_fill, display_list_t *lines);

// Each marks what the clips leave, unless the stencil is spent.
void painter_mark_fill(painter_t *painter, stencil_t *stencil, const shape_t *shape);
void painter_mark_stroke(painter_t *painter, stencil_t *stencil, const shape_t *shape,
                         const display_list_t *lines);
