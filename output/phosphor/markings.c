#include "output/phosphor/markings.h"

#include <stdlib.h>

enum { HALF_COLUMNS = 5, HALF_ROWS = 4, TICKS_PER_DIVISION = 5 };

static const float DIVISION = 0.25f, TICK = 0.012f, LINE_WIDTH = 0.002f, HATCH_PITCH = 0.06f;
static const colour_t GRATICULE = { 0.2f, 0.19f, 0.16f }, AXES = { 0.3f, 0.28f, 0.23f };
static const colour_t ZONE_EDGE = { 0.55f, 0.13f, 0.1f }, ZONE_HATCH = { 0.24f, 0.06f, 0.05f };

static void mark(const markings_t *on, point_t from, point_t to, colour_t colour)
{
    const transform_t *to_pixels = &on->to_pixels;
    const float width_px = fmaxf(1, LINE_WIDTH * point_length(to_pixels->x_axis));
    if (clip_to_box(&from, &to, point_scale(on->reach, -1), on->reach)) {
        canvas_line(on->canvas, transform_point(to_pixels, from), transform_point(to_pixels, to),
                    width_px, colour);
    }
}

// The lines and ticks that cross one axis, which runs along `unit`.
static void mark_axis(const markings_t *on, point_t unit, int divisions, int divisions_across)
{
    const int ticks = divisions * TICKS_PER_DIVISION;
    for (int tick = -ticks; tick <= ticks; tick++) {
        const bool whole = tick % TICKS_PER_DIVISION == 0;
        const point_t middle = point_scale(unit, (float)tick * DIVISION / TICKS_PER_DIVISION);
        const point_t half = point_scale((point_t){ unit.y, unit.x },
                                         whole ? (float)divisions_across * DIVISION : TICK);
        mark(on, point_sub(middle, half), point_add(middle, half),
             whole && tick != 0 ? GRATICULE : AXES);
    }
}

void mark_graticule(const markings_t *on)
{
    mark_axis(on, (point_t){ 1, 0 }, HALF_COLUMNS, HALF_ROWS);
    mark_axis(on, (point_t){ 0, 1 }, HALF_ROWS, HALF_COLUMNS);
}

static int by_x(const void *a, const void *b)
{
    const float left = ((const point_t *)a)->x, right = ((const point_t *)b)->x;
    return (left > right) - (left < right);
}

// Draws the parts of the line y = x + offset that are inside a polygon.
static void mark_hatch(const markings_t *on, const keep_out_t *zone, float offset)
{
    point_t crossings[KEEP_OUT_MAX_CORNERS];
    size_t count = 0;
    for (size_t i = 0; i < zone->corner_count; i++) {
        const point_t a = zone->corners[i], b = zone->corners[(i + 1) % zone->corner_count];
        const float a_side = a.y - a.x - offset, b_side = b.y - b.x - offset;
        if ((a_side < 0) != (b_side < 0)) {
            crossings[count++] = point_lerp(a, b, a_side / (a_side - b_side));
        }
    }
    qsort(crossings, count, sizeof *crossings, by_x);
    for (size_t i = 0; i + 1 < count; i += 2) {
        mark(on, crossings[i], crossings[i + 1], ZONE_HATCH);
    }
}

void mark_keep_out(const markings_t *on, const rig_t *rig)
{
    const float shown =
        (float)(on->canvas->width + on->canvas->height) / 2 / point_length(on->to_pixels.x_axis);
    const int hatches = (int)(fminf(shown, on->reach.x + on->reach.y) / HATCH_PITCH);
    for (size_t z = 0; z < rig->laser.keep_out_count; z++) {
        keep_out_t zone = rig->laser.keep_out[z];
        for (size_t i = 0; i < zone.corner_count; i++) {
            zone.corners[i] = rig_from_device(rig, zone.corners[i]);
        }
        for (size_t i = 0; i < zone.corner_count; i++) {
            mark(on, zone.corners[i], zone.corners[(i + 1) % zone.corner_count], ZONE_EDGE);
        }
        for (int hatch = -hatches; hatch <= hatches; hatch++) {
            mark_hatch(on, &zone, (float)hatch * HATCH_PITCH);
        }
    }
}
