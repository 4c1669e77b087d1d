#include "output/phosphor/layout.h"

#include "output/phosphor/tube.h"

static const point_t LARGEST_FILM_PX = { 1920, 1080 }, LARGEST_PREVIEW_PX = { 1600, 900 };

// The picture is this much larger than the canvas, so that a line on its edge is whole.
static const float FILM_BORDER = 1.04f, PREVIEW_BORDER = 1.1f;
// In a pane's own units: half of the gap in a grid, and how far glow can be seen across a seam.
static const float GRID_MARGIN = 0.08f, SEAM_GLOW = 0.5f;
// Of the canvas's longer side: regions that share less only touch, and a smaller one is a speck.
static const float LEAST_OVERLAP = 1e-4f, LEAST_SIDE = 0.06f;

typedef struct {
    point_t size;   // of it all, with the border
    point_t centre; // of the canvas
    size_t columns; // 0 if the panes lie as on the canvas
    point_t cell;   // of a grid
    bool crops;     // each pane, to the height of a game
} arrangement_t;

static box_t canvas_of(const pane_list_t *panes)
{
    box_t canvas = box_empty();
    for (size_t i = 0; i < panes->count; i++) {
        box_include(&canvas, panes->items[i].region.low);
        box_include(&canvas, panes->items[i].region.high);
    }
    return canvas;
}

static point_t reach_of(box_t region, bool crops)
{
    point_t reach = point_scale(box_size(region), 1 / box_longer_side(region));
    if (crops) {
        reach.y = fminf(reach.y, GAME_HALF_HEIGHT);
    }
    return reach;
}

static bool canvas_shows_each(const pane_list_t *panes)
{
    const float side = box_longer_side(canvas_of(panes));
    for (size_t i = 0; i < panes->count; i++) {
        const box_t region = panes->items[i].region;
        if (box_longer_side(region) < LEAST_SIDE * side) {
            return false;
        }
        for (size_t j = 0; j < i; j++) {
            const point_t shared = box_size(box_overlap(region, panes->items[j].region));
            if (fminf(shared.x, shared.y) > LEAST_OVERLAP * side) {
                return false;
            }
        }
    }
    return true;
}

static bool is_one_row(const pane_list_t *panes)
{
    bool level = true;
    for (size_t i = 1; i < panes->count; i++) {
        level &= box_centre(panes->items[i].region).y == box_centre(panes->items[0].region).y;
    }
    return level;
}

static float scale_to_fit(point_t size, point_t room_px)
{
    return fminf(room_px.x / size.x, room_px.y / size.y);
}

// Cropping each of several rows would cut strips out of the middle of a wall.
static arrangement_t arrange_on_canvas(const pane_list_t *panes, const view_desc_t *view)
{
    const bool crops = view->zoomed && is_one_row(panes);
    box_t shown = box_empty();
    for (size_t i = 0; i < panes->count; i++) {
        const box_t region = panes->items[i].region;
        const point_t half = point_scale(reach_of(region, crops), box_longer_side(region) / 2);
        box_include(&shown, point_sub(box_centre(region), half));
        box_include(&shown, point_add(box_centre(region), half));
    }
    const float border = view->is_film ? FILM_BORDER : PREVIEW_BORDER;
    return (arrangement_t){ .size = point_scale(box_size(shown), border),
                            .centre = box_centre(shown),
                            .crops = crops };
}

static arrangement_t arrange_in_grid(const pane_list_t *panes, bool crops, point_t room_px)
{
    point_t cell = { 0, 0 };
    for (size_t i = 0; i < panes->count; i++) {
        const point_t reach = reach_of(panes->items[i].region, crops);
        cell.x = fmaxf(cell.x, 2 * (reach.x + GRID_MARGIN));
        cell.y = fmaxf(cell.y, 2 * (reach.y + GRID_MARGIN));
    }
    arrangement_t best = { .cell = cell, .crops = crops };
    for (size_t columns = 1; columns <= panes->count; columns++) {
        const size_t rows = (panes->count + columns - 1) / columns;
        const point_t size = { (float)columns * cell.x, (float)rows * cell.y };
        if (columns == 1 || scale_to_fit(size, room_px) > scale_to_fit(best.size, room_px)) {
            best.columns = columns;
            best.size = size;
        }
    }
    return best;
}

static arrangement_t arrange(const pane_list_t *panes, const view_desc_t *view, point_t room_px)
{
    if (view->is_film || canvas_shows_each(panes)) {
        return arrange_on_canvas(panes, view);
    }
    return arrange_in_grid(panes, view->zoomed, room_px);
}

bool layout_is_lone(const pane_list_t *panes, const view_desc_t *view)
{
    if (panes->count == 1 && view->is_film) {
        const point_t reach = reach_of(panes->items[0].region, false);
        return fabsf(reach.x - reach.y) < LEAST_OVERLAP;
    }
    return panes->count <= 1;
}

static int even_side(float length_px)
{
    return 2 * (int)lroundf(fmaxf(length_px, VIEW_MIN_PX) / 2);
}

void layout_choose_size(const pane_list_t *panes, view_desc_t *view)
{
    if (view->size_is_given || layout_is_lone(panes, view)) {
        return;
    }
    const point_t room_px = view->is_film ? LARGEST_FILM_PX : LARGEST_PREVIEW_PX;
    const point_t size = arrange(panes, view, room_px).size;
    const point_t size_px = point_scale(size, scale_to_fit(size, room_px));
    view->width_px = even_side(size_px.x);
    view->height_px = even_side(size_px.y);
}

// From the middle of the grid, with y down.
static point_t cell_centre(const arrangement_t *grid, size_t index)
{
    const size_t row = index / grid->columns, column = index % grid->columns;
    return (point_t){ ((float)column + 0.5f) * grid->cell.x - grid->size.x / 2,
                      ((float)row + 0.5f) * grid->cell.y - grid->size.y / 2 };
}

void layout_place(const pane_list_t *panes, const view_desc_t *view, pane_place_t *places)
{
    const point_t room_px = { (float)view->width_px, (float)view->height_px };
    const arrangement_t all = arrange(panes, view, room_px);
    const float scale = scale_to_fit(all.size, room_px);
    for (size_t i = 0; i < panes->count; i++) {
        const box_t region = panes->items[i].region;
        pane_place_t *place = &places[i];
        point_t offset;
        if (all.columns > 0) {
            offset = cell_centre(&all, i);
            place->px_per_unit = scale;
            place->glow_reach = GRID_MARGIN;
        } else {
            const point_t centre = box_centre(region);
            offset = (point_t){ centre.x - all.centre.x, all.centre.y - centre.y };
            place->px_per_unit = scale * box_longer_side(region) / 2;
            place->glow_reach = SEAM_GLOW;
        }
        place->centre_px = point_add(point_scale(room_px, 0.5f), point_scale(offset, scale));
        place->reach = reach_of(region, all.crops);
    }
}
