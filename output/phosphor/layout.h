// layout.h: where each output of a show lies in a picture that they share.
// A film follows the show's canvas. So does a preview, unless that would hide one output behind
// another or make one too small to see: then they stand in a grid, in their order.
#pragma once

#include "output/sink.h"

// In pixels from the top left of the picture.
typedef struct {
    point_t centre_px;
    float px_per_unit; // of the pane's own display list
    point_t reach;     // how far from its centre it is shown, in those units
    float glow_reach;  // how much further its light may spread
} pane_place_t;

// Whether the picture is simply one tube's whole face, and needs no layout.
bool layout_is_lone(const pane_list_t *panes, const view_desc_t *view);

// Gives the view the size that suits the panes, unless the user has chosen one. Its sides are even.
void layout_choose_size(const pane_list_t *panes, view_desc_t *view);

// Fills a place for each pane, of which there is at least one.
void layout_place(const pane_list_t *panes, const view_desc_t *view, pane_place_t *places);

static inline box_t pane_place_box(const pane_place_t *place, float margin)
{
    const point_t reach = point_add(place->reach, (point_t){ margin, margin });
    return box_around(place->centre_px, point_scale(reach, place->px_per_unit));
}
