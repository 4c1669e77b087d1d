#include "output/phosphor/mosaic.h"

#include <string.h>

#include "output/phosphor/lettering.h"

static const colour_t FRAME = { 0.17f, 0.19f, 0.23f }, NAME = { 0.6f, 0.64f, 0.7f };

static bool is_lone(const mosaic_t *mosaic)
{
    return layout_is_lone(&mosaic->panes, &mosaic->view);
}

// The tube's canvas is the part of the picture that its light can reach.
static bool place_tube(mosaic_t *mosaic, size_t index)
{
    const pane_place_t *place = &mosaic->places[index];
    const box_t lit = pane_place_box(place, place->glow_reach);
    const float width = (float)mosaic->joined.width, height = (float)mosaic->joined.height;
    const point_t low = { clampf(roundf(lit.low.x), 0, width - 1),
                          clampf(roundf(lit.low.y), 0, height - 1) };
    const point_t high = { clampf(roundf(lit.high.x), low.x + 1, width),
                           clampf(roundf(lit.high.y), low.y + 1, height) };
    mosaic->corners_px[index] = low;
    tube_t *tube = &mosaic->tubes[index];
    tube->part =
        (tube_part_t){ point_sub(place->centre_px, low), place->px_per_unit, place->reach };
    return tube_resize(tube, (int)(high.x - low.x), (int)(high.y - low.y));
}

bool mosaic_resize(mosaic_t *mosaic, int width_px, int height_px)
{
    mosaic->view.width_px = width_px;
    mosaic->view.height_px = height_px;
    if (is_lone(mosaic)) {
        return tube_resize(&mosaic->tubes[0], width_px, height_px);
    }
    canvas_free(&mosaic->joined);
    if (!canvas_init(&mosaic->joined, width_px, height_px)) {
        return false;
    }
    layout_place(&mosaic->panes, &mosaic->view, mosaic->places);
    for (size_t i = 0; i < mosaic->count; i++) {
        if (!place_tube(mosaic, i)) {
            return false;
        }
    }
    return true;
}

bool mosaic_init(mosaic_t *mosaic, const rig_t *rig, const pane_list_t *panes,
                 const view_desc_t *view, problem_t *problem)
{
    *mosaic = (mosaic_t){ .count = 1, .panes = *panes, .view = *view };
    if (is_lone(mosaic)) {
        return tube_init(&mosaic->tubes[0], rig, view, problem);
    }
    mosaic->count = panes->count;
    view_desc_t unplaced = *view;
    unplaced.width_px = unplaced.height_px = 1;
    for (size_t i = 0; i < panes->count; i++) {
        if (!tube_init(&mosaic->tubes[i], panes->items[i].rig, &unplaced, problem)) {
            return false;
        }
    }
    if (!mosaic_resize(mosaic, view->width_px, view->height_px)) {
        return FAIL(problem, "not enough memory for a picture of %dx%d; choose a smaller size",
                    view->width_px, view->height_px);
    }
    return true;
}

void mosaic_free(mosaic_t *mosaic)
{
    for (size_t i = 0; i < mosaic->count; i++) {
        tube_free(&mosaic->tubes[i]);
    }
    canvas_free(&mosaic->joined);
    display_list_free(&mosaic->glyphs);
}

bool mosaic_set_look(mosaic_t *mosaic, const look_t *look)
{
    for (size_t i = 0; i < mosaic->count; i++) {
        if (!tube_set_look(&mosaic->tubes[i], look)) {
            return false;
        }
    }
    const bool moves_panes = look->zoomed != mosaic->view.zoomed && !is_lone(mosaic);
    mosaic->view.zoomed = look->zoomed;
    if (moves_panes) {
        return mosaic_resize(mosaic, mosaic->view.width_px, mosaic->view.height_px);
    }
    return true;
}

// Faint light adds up, and bright light nears white, much as the tone curve would have it.
WIDE_VECTORS static void add_light(uint8_t *restrict sum, const uint8_t *restrict light,
                                   size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        const uint16_t shared = (uint16_t)(sum[i] * (light[i] + 1));
        sum[i] = (uint8_t)(sum[i] + light[i] - (shared >> 8));
    }
}

static void join_row(mosaic_t *mosaic, int y)
{
    uint32_t *row = mosaic->joined.pixels + (size_t)y * (size_t)mosaic->joined.width;
    memset(row, 0, (size_t)mosaic->joined.width * sizeof *row);
    for (size_t i = 0; i < mosaic->count; i++) {
        const canvas_t *part = &mosaic->tubes[i].canvas;
        const int left = (int)mosaic->corners_px[i].x, own_y = y - (int)mosaic->corners_px[i].y;
        if (own_y >= 0 && own_y < part->height) {
            const uint32_t *own_row = part->pixels + (size_t)own_y * (size_t)part->width;
            add_light((uint8_t *)(row + left), (const uint8_t *)own_row,
                      (size_t)part->width * sizeof *row);
        }
    }
}

static point_t middle_of_pixel(point_t at_px)
{
    return (point_t){ roundf(at_px.x) + 0.5f, roundf(at_px.y) + 0.5f };
}

static void mark_pane(mosaic_t *mosaic, size_t index)
{
    const box_t box = pane_place_box(&mosaic->places[index], 0);
    const point_t low = middle_of_pixel(box.low), high = middle_of_pixel(box.high);
    const point_t corners[] = { low, { high.x, low.y }, high, { low.x, high.y }, low };
    for (size_t i = 1; i < COUNT_OF(corners); i++) {
        canvas_line(&mosaic->joined, corners[i - 1], corners[i], 1, FRAME);
    }
    const char *name = mosaic->panes.items[index].name;
    const lettering_t lettering = { &mosaic->joined, &mosaic->glyphs };
    const float fitting_px = floorf((high.x - low.x) / (font_width(name, 1) + 2));
    const float height_px = clampf(fitting_px, 1, lettering_height_px(&lettering));
    lettering_text(&lettering, name, point_add(low, (point_t){ height_px, 2 * height_px }),
                   (text_style_t){ .height = height_px, .pen.colour = NAME });
}

const canvas_t *mosaic_join(mosaic_t *mosaic)
{
    if (is_lone(mosaic)) {
        return &mosaic->tubes[0].canvas;
    }
    for (int y = 0; y < mosaic->joined.height; y++) {
        join_row(mosaic, y);
    }
    for (size_t i = 0; i < mosaic->count && !mosaic->view.is_film; i++) {
        mark_pane(mosaic, i);
    }
    return &mosaic->joined;
}

transform_t mosaic_to_pixels(const mosaic_t *mosaic, size_t index)
{
    transform_t to_pixels = mosaic->tubes[index].to_pixels;
    to_pixels.origin = point_add(to_pixels.origin, mosaic->corners_px[index]);
    return to_pixels;
}

static float distance_to_pane(const mosaic_t *mosaic, size_t index, point_t at_px)
{
    return box_distance(pane_place_box(&mosaic->places[index], 0), at_px);
}

point_t mosaic_to_scene(const mosaic_t *mosaic, point_t at_px)
{
    size_t nearest = 0;
    for (size_t i = 1; i < mosaic->count; i++) {
        if (distance_to_pane(mosaic, i, at_px) < distance_to_pane(mosaic, nearest, at_px)) {
            nearest = i;
        }
    }
    const transform_t to_pixels = mosaic_to_pixels(mosaic, nearest);
    const point_t offset_px = point_sub(at_px, to_pixels.origin);
    const point_t own = { offset_px.x / to_pixels.x_axis.x, offset_px.y / to_pixels.y_axis.y };
    if (mosaic->panes.count == 0) {
        return own;
    }
    const box_t region = mosaic->panes.items[nearest].region;
    return point_add(box_centre(region), point_scale(own, box_longer_side(region) / 2));
}
