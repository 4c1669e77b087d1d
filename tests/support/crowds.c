#include "tests/support/crowds.h"

#include <stdlib.h>

#include "tests/support/test.h"
#include "vector/font.h"
#include "vector/plan/place.h"
#include "vector/plan/stages.h"

const char *const CROWD_NAMES[CROWD_KINDS] = { "hatching", "cross-hatching", "waves", "zig-zag",
                                               "contours", "spiral",         "dots",  "dashes" };
const char *const MOTION_NAMES[MOTION_KINDS] = { "turning", "sliding", "pulsing", "zooming" };

enum { CORNERS = 30, WAVE_STEPS = 20 };

// The fills are made in the unit disc, which is then stretched and turned.
static point_t on_ring(float radius, size_t corner)
{
    const float angle_rad = 2 * PI_F * (float)(corner % CORNERS) / CORNERS;
    return (point_t){ radius * cosf(angle_rad), radius * sinf(angle_rad) };
}

static point_t on_row(size_t row, size_t rows, float share, float wave)
{
    const float y = 2 * ((float)row + 0.5f) / (float)rows - 1;
    const float x = 0.99f * sqrtf(1 - y * y) * (2 * share - 1);
    return (point_t){ x, y + wave * (1 - x * x - y * y) * sinf(6 * x) };
}

static void add_rows(display_list_t *list, size_t rows, size_t steps, bool joined)
{
    const float wave = steps > 1 ? 0.1f : 0;
    for (size_t i = 0; i < rows * steps; i++) {
        const size_t row = i / steps;
        point_t from = on_row(row, rows, (float)(i % steps) / (float)steps, wave);
        point_t to = on_row(row, rows, (float)(i % steps + 1) / (float)steps, wave);
        if (joined && row > 0) {
            to.x *= row % 2 ? -1.0f : 1.0f;
            from = list->segments[list->count - 1].to;
        }
        display_list_add_line(list, from, to, WHITE_PEN);
    }
}

static void add_rings(display_list_t *list, size_t size, bool spiral)
{
    const size_t rings = size / CORNERS;
    for (size_t i = CORNERS; i < rings * CORNERS; i++) {
        const size_t from = spiral ? i : i - i % CORNERS, to = spiral ? i + 1 : from;
        const float step = 0.99f / (float)(rings * CORNERS);
        display_list_add_line(list, on_ring(step * (float)from, i),
                              on_ring(step * (float)to, i + 1), WHITE_PEN);
    }
}

static void add_stipple(display_list_t *list, size_t size, float length, uint64_t *seed)
{
    for (size_t end = list->count + size; list->count < end;) {
        const float x = random_between(seed, -1, 1), y = random_between(seed, -1, 1);
        const transform_t mark =
            transform_make((point_t){ x, y }, length, random_between(seed, 0, 7));
        const point_t tip = { random_between(seed, 0.4f, 1), 0 };
        if (point_length(mark.origin) < 0.95f) {
            display_list_add_line(list, mark.origin, transform_point(&mark, tip), WHITE_PEN);
        }
    }
}

static void add_fill(display_list_t *list, crowd_kind_t kind, uint64_t *seed, size_t size)
{
    if (kind == CROWD_CROSS_HATCHING) {
        const size_t first = list->count;
        const transform_t across = transform_make((point_t){ 0 }, 1, 1.3f);
        add_rows(list, size / 20, 1, false);
        display_list_transform(list, first, &across, colour_grey(1));
        add_rows(list, size / 20, 1, false);
    } else if (kind == CROWD_WAVES) {
        add_rows(list, size / WAVE_STEPS, WAVE_STEPS, false);
    } else if (kind <= CROWD_ZIGZAG) {
        add_rows(list, size / 10, 1, kind == CROWD_ZIGZAG);
    } else if (kind <= CROWD_SPIRAL) {
        add_rings(list, size, kind == CROWD_SPIRAL);
    } else {
        add_stipple(list, size, kind == CROWD_DOTS ? 0 : 0.06f, seed);
    }
}

size_t crowd_draw(display_list_t *list, crowd_kind_t kind, uint64_t seed, size_t size)
{
    const point_t lone = { 0.68f, -0.55f }, caption = { 0, seed % 2 ? 0.1f : -0.76f };
    transform_t shape = transform_make((point_t){ 0, 0.15f }, 0.7f, random_between(&seed, 0, 3));
    shape.y_axis = point_scale(shape.y_axis, random_between(&seed, 0.8f, 1));
    display_list_clear(list);
    font_draw(list, "THE FIFTH", caption, (text_style_t){ 0.13f, ALIGN_CENTRE, WHITE_PEN });
    display_list_add_line(list, lone, lone, WHITE_PEN);
    const size_t first = list->count;
    for (size_t i = 0; i < CORNERS; i++) {
        display_list_add_line(list, on_ring(1, i), on_ring(1, i + 1), WHITE_PEN);
    }
    add_fill(list, kind, &seed, size);
    display_list_transform(list, first, &shape, colour_grey(1));
    return first + CORNERS;
}

void list_shuffle(display_list_t *list, uint64_t seed, size_t *places)
{
    size_t *order = calloc(list->count, sizeof *order);
    display_list_t old = { 0 };
    display_list_append(&old, list);
    assert_non_null(order);
    for (size_t i = 0; i < list->count; i++) {
        const size_t other = (size_t)random_between(&seed, 0, (float)i + 0.99f);
        order[i] = order[other];
        order[other] = i;
    }
    for (size_t i = 0; i < list->count; i++) {
        const segment_t segment = old.segments[i];
        const bool reversed = random_between(&seed, 0, 1) < 0.5f;
        list->segments[order[i]] =
            reversed ? (segment_t){ segment.to, segment.from, segment.pen } : segment;
        if (places) {
            places[i] = order[i];
        }
    }
    display_list_free(&old);
    free(order);
}

void route_to_list(const route_t *route, display_list_t *list)
{
    display_list_clear(list);
    for (size_t i = 1; i < route->count; i++) {
        const route_point_t *to = &route->points[i];
        if (colour_is_lit(to->colour)) {
            display_list_add_line(list, to[-1].at, to->at, (pen_t){ .colour = to->colour });
        }
    }
}

// The search begins with the line that was found last.
static bool has_line_near(const display_list_t *drawn, point_t p, float reach, size_t *found)
{
    for (size_t left = drawn->count; left > 0; left--, *found = (*found + 1) % drawn->count) {
        const segment_t *line = &drawn->segments[*found];
        if (point_segment_distance(p, line->from, line->to) <= reach) {
            return true;
        }
    }
    return false;
}

float share_near(const segment_t *segments, size_t count, const display_list_t *drawn, float reach)
{
    float all = 0, near = 0;
    size_t found = 0;
    for (const segment_t *s = segments; s < segments + count; s++) {
        const float length = fmaxf(point_distance(s->from, s->to), DOT_INK_LENGTH);
        const int steps = 1 + (int)(length / 0.1f);
        for (int i = 0; i < steps; i++) {
            const point_t p = point_lerp(s->from, s->to, ((float)i + 0.5f) / (float)steps);
            all += length / (float)steps;
            near += has_line_near(drawn, p, reach, &found) ? length / (float)steps : 0;
        }
    }
    return near / all;
}

void crowd_move(display_list_t *moved, const display_list_t *list, motion_kind_t motion, int frame)
{
    const float time = (float)frame / 40;
    const transform_t transforms[MOTION_KINDS] = {
        transform_make((point_t){ 0 }, 1, time),
        transform_make((point_t){ 0.6f * sinf(time), 0.1f * sinf(2 * time) }, 1, 0),
        transform_make((point_t){ 0 }, 0.9f + 0.15f * cosf(3 * time), 0),
        transform_make((point_t){ 0 }, 1 + 0.2f * time, 0.2f * time),
    };
    display_list_clear(moved);
    display_list_append(moved, list);
    display_list_transform(moved, 0, &transforms[motion], colour_grey(1));
}

void blink_count_add(blink_count_t *count, const plotter_t *plotter, const display_list_t *list,
                     const size_t *places)
{
    const bool *dropped = plotter->planner.stages->router.layers.items[0].history.dropped;
    signed char *now = calloc(list->count, 1); // 1 if drawn, -1 if dropped, 0 if off the screen
    count->states = count->states ? count->states : calloc(list->count, 1);
    assert_true(now && count->states);
    for (size_t i = 0, placed = 0; i < list->count; i++) {
        segment_t segment = list->segments[i];
        if (place_segment(&segment)) {
            now[i] = dropped[placed] ? -1 : 1;
            placed++;
        }
    }
    size_t blinks = 0;
    for (size_t i = 0; i < list->count; i++) {
        const signed char state = now[places ? places[i] : i];
        blinks += state * count->states[i] < 0;
        count->drawn += state > 0;
        count->states[i] = state;
    }
    count->blinks += blinks;
    count->blinking_refreshes += blinks > 0;
    free(now);
}

void blink_count_free(blink_count_t *count)
{
    free(count->states);
}
