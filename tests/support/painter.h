// painter.h: paints figures of known shape into a bitmap, and compares traced lines with them.
// Places are in pixels with y up, as the tracer gives them.
#pragma once

#include "input/trace/trace.h"

#define RGB(r, g, b) ((rgba_t){ r, g, b, 255 })
#define BLACK RGB(0, 0, 0)
#define WHITE RGB(255, 255, 255)
#define RED RGB(200, 0, 0)
#define BLUE RGB(0, 0, 160)
#define CLEAR ((rgba_t){ 0 })

enum { FIGURE_MAX_POINTS = 12 };

// A filled polygon, or with a radius all that is so near to a line through its points.
typedef struct {
    point_t points[FIGURE_MAX_POINTS];
    size_t count;
    float radius_px;
} figure_t;

figure_t figure_disc(point_t centre, float radius_px);
figure_t figure_box(point_t low, point_t high);
figure_t figure_line(point_t from, point_t to, float width_px);

// Every other corner is at `inner_px`.
figure_t figure_star(point_t centre, float outer_px, float inner_px, size_t corners,
                     float angle_rad);

// Negative inside.
float figure_distance(const figure_t *figure, point_t p);

// The caller frees it.
bitmap_t painter_start(size_t width, size_t height, rgba_t background);

void paint(bitmap_t *bitmap, figure_t figure, rgba_t colour);
void paint_aliased(bitmap_t *bitmap, figure_t figure, rgba_t colour);

// Adds up to `levels` to each pixel, or takes it away.
void paint_noise(bitmap_t *bitmap, float levels, uint64_t *seed);

// Hills of light and shade with a fine texture, such as a photograph has.
void paint_scenery(bitmap_t *bitmap);

// Traces a still, and frees the bitmap. The caller frees the list.
display_list_t trace_and_free(bitmap_t *bitmap, trace_mode_t mode);

float lines_distance(const display_list_t *list, point_t p);

// The furthest that a line gets from the figure's outline.
float lines_stray(const display_list_t *list, const figure_t *figure);

// The colour of the nearest line.
colour_t lines_colour_at(const display_list_t *list, point_t p);

// How many lines start or end exactly at the end that is nearest to a place.
size_t lines_meeting_near(const display_list_t *list, point_t p);
