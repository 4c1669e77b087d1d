// backdrop.h: which paint is on top at each pixel, as a scene is built from the bottom up. It tells
// where a shape cannot be seen, because it is in the colour of what lies around it.
#pragma once

#include "input/svg/helper/painter.h"
#include "input/svg/helper/paper.h"

typedef struct {
    painter_t *painter;
    paper_t paper;
    stencil_t stencil;
    size_t strokes_end; // the strokes of the shapes from here on have nothing to show off
} backdrop_t;

// What lies under some lines of one paint.
typedef struct {
    float share_alike;  // of their length: that on a ground of their own colour
    float share_on_ink; // that on a shape that is not in the colour of the page
} survey_t;

backdrop_t backdrop_make(painter_t *painter, paper_t paper);

// False if memory ran out at any time.
bool backdrop_free(backdrop_t *backdrop);

survey_t backdrop_survey(backdrop_t *backdrop, const svg_paint_t *paint,
                         const display_list_t *lines);

// A stroke that is a `ground` counts as a fill from then on.
void backdrop_add_fill(backdrop_t *backdrop, const shape_t *shape);
void backdrop_add_stroke(backdrop_t *backdrop, const shape_t *shape, const display_list_t *lines,
                         bool ground);

// Each leaves what can be seen of a fill's outline or a stroke's middle, once it has been added.
// Unless `on_paper`, the bare page is taken to have another colour.
void backdrop_cut_outline(backdrop_t *backdrop, const shape_t *shape, bool on_paper,
                          display_list_t *lines);
void backdrop_cut_stroke(backdrop_t *backdrop, const shape_t *shape, bool on_paper,
                         display_list_t *lines);

// The paint next to a point that is not the page's colour, or NULL.
const svg_paint_t *backdrop_ink_near(const backdrop_t *backdrop, point_t at);
