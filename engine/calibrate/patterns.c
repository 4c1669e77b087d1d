#include "engine/calibrate/patterns.h"

enum { CIRCLE_CORNERS = 48, GRID_CELLS = 3, STEP_COUNT = 6, DASH_COUNT = 4, DIAGONAL_PASSES = 3 };

static const pen_t WHITE = { .colour = { 1, 1, 1 }, .priority = PRIORITY_VITAL };

static void add_line(display_list_t *list, float x0, float y0, float x1, float y1)
{
    display_list_add_line(list, (point_t){ x0, y0 }, (point_t){ x1, y1 }, WHITE);
}

static void add_square(display_list_t *list, float reach)
{
    const point_t corners[] = {
        { -reach, reach }, { reach, reach }, { reach, -reach }, { -reach, -reach }
    };
    display_list_add_stroke(list, corners, COUNT_OF(corners), true, WHITE);
}

static void add_circle(display_list_t *list, point_t centre, float radius)
{
    point_t corners[CIRCLE_CORNERS];
    for (int i = 0; i < CIRCLE_CORNERS; i++) {
        const float angle_rad = 2 * PI_F * (float)i / CIRCLE_CORNERS;
        corners[i] =
            point_add(centre, (point_t){ radius * cosf(angle_rad), radius * sinf(angle_rad) });
    }
    display_list_add_stroke(list, corners, CIRCLE_CORNERS, true, WHITE);
}

void pattern_orientation(display_list_t *list)
{
    const point_t letter[] = { { -0.8f, 0.4f }, { -0.8f, 0.9f }, { -0.5f, 0.9f } };
    const point_t head[] = { { 0.7f, 0.9f }, { 0.9f, 0.9f }, { 0.9f, 0.7f } };
    display_list_add_stroke(list, letter, COUNT_OF(letter), false, WHITE);
    add_line(list, -0.8f, 0.68f, -0.58f, 0.68f);
    add_line(list, 0.45f, 0.45f, 0.9f, 0.9f);
    display_list_add_stroke(list, head, COUNT_OF(head), false, WHITE);
}

void pattern_frame(display_list_t *list)
{
    add_square(list, 1);
    add_circle(list, (point_t){ 0, 0 }, 1);
}

void pattern_meeting(display_list_t *list)
{
    const float reach = 0.9f;
    const point_t diamond[] = { { 0, reach }, { reach, 0 }, { 0, -reach }, { -reach, 0 } };
    add_square(list, reach);
    display_list_add_stroke(list, diamond, COUNT_OF(diamond), true, WHITE);
}

void pattern_diagonals(display_list_t *list)
{
    for (int pass = 0; pass < DIAGONAL_PASSES; pass++) {
        add_line(list, -0.9f, 0.1f, -0.1f, 0.9f);
        add_line(list, -0.1f, 0.9f, -0.9f, 0.1f);
    }
    for (int pass = 0; pass < DIAGONAL_PASSES; pass++) {
        add_line(list, 0.1f, 0.9f, 0.9f, 0.1f);
        add_line(list, 0.9f, 0.1f, 0.1f, 0.9f);
    }
}

void pattern_dashes(display_list_t *list)
{
    const float pitch = 0.48f, half = 0.14f;
    for (int row = 0; row < 2; row++) {
        const float way = row ? -1 : 1, y = row ? 0.56f : 0.6f;
        for (int i = 0; i < DASH_COUNT; i++) {
            const float x = pitch * ((float)i - (DASH_COUNT - 1) / 2.0f);
            add_line(list, way * (x - half), y, way * (x + half), y);
        }
    }
}

void pattern_grid(display_list_t *list)
{
    for (int i = 0; i <= GRID_CELLS; i++) {
        const float at = 2 * (float)i / GRID_CELLS - 1;
        add_line(list, -1, at, 1, at);
        add_line(list, at, -1, at, 1);
    }
}

void pattern_corners(display_list_t *list)
{
    const point_t teeth[] = { { -0.8f, 0.5f }, { -0.8f, 0.8f }, { -0.5f, 0.8f }, { -0.5f, 0.5f },
                              { -0.2f, 0.5f }, { -0.1f, 0.8f }, { 0, 0.5f },     { 0.1f, 0.8f } };
    const point_t box[] = { { 0.45f, 0.5f }, { 0.75f, 0.5f }, { 0.75f, 0.8f }, { 0.45f, 0.8f } };
    display_list_add_stroke(list, teeth, COUNT_OF(teeth), false, WHITE);
    display_list_add_stroke(list, box, COUNT_OF(box), true, WHITE);
    add_circle(list, (point_t){ 0.6f, 0.65f }, 0.15f);
}

void pattern_showcase(display_list_t *list)
{
    enum { STAR_POINTS = 5, SQUARES = 3 };
    pattern_corners(list);
    point_t star[STAR_POINTS];
    for (int i = 0; i < STAR_POINTS; i++) {
        const float angle_rad = 4 * PI_F * (float)i / STAR_POINTS;
        star[i] = (point_t){ -0.55f + 0.28f * sinf(angle_rad), -0.65f + 0.28f * cosf(angle_rad) };
    }
    display_list_add_stroke(list, star, STAR_POINTS, true, WHITE);
    for (int i = 0; i < SQUARES; i++) {
        const size_t first = list->count;
        const transform_t place =
            transform_make((point_t){ 0.05f + 0.33f * (float)i, -0.65f }, 1, PI_F / 4 * (float)i);
        add_square(list, 0.08f);
        display_list_transform(list, first, &place, colour_grey(1));
    }
}

static void add_square_wave(display_list_t *list, const transform_t *place)
{
    enum { TREADS = 5 };
    point_t corners[2 * TREADS];
    for (int i = 0; i < 2 * TREADS; i++) {
        const int tread = i / 2, end = (i + 1) / 2;
        const point_t corner = { tread % 2 ? 0.85f : 1, 0.3f * (float)end - 0.75f };
        corners[i] = transform_point(place, corner);
    }
    display_list_add_stroke(list, corners, COUNT_OF(corners), false, WHITE);
}

static void add_sweeps(display_list_t *list, const transform_t *place)
{
    const float heights[] = { 0.95f, 0.85f, -0.85f, -0.95f };
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        display_list_add_line(list, transform_point(place, (point_t){ -0.8f, heights[i] }),
                              transform_point(place, (point_t){ 0.8f, heights[i] }), WHITE);
    }
}

static const transform_t FOR_X = { .x_axis = { 1, 0 }, .y_axis = { 0, 1 } };
static const transform_t FOR_Y = { .x_axis = { 0, 1 }, .y_axis = { 1, 0 } };

void pattern_x_steps(display_list_t *list)
{
    add_square_wave(list, &FOR_X);
}

void pattern_y_steps(display_list_t *list)
{
    add_square_wave(list, &FOR_Y);
}

void pattern_x_sweeps(display_list_t *list)
{
    add_sweeps(list, &FOR_X);
}

void pattern_y_sweeps(display_list_t *list)
{
    add_sweeps(list, &FOR_Y);
}

// Each bar has half the light of the one above it.
static void add_steps(display_list_t *list, colour_t colour)
{
    for (int i = 0; i < STEP_COUNT; i++) {
        const float y = 0.9f - 0.1f * (float)i;
        const pen_t pen = { .colour = colour_scale(colour, 1 / (float)(1 << i)),
                            .priority = PRIORITY_VITAL };
        display_list_add_line(list, (point_t){ -0.6f, y }, (point_t){ 0.6f, y }, pen);
    }
}

void pattern_grey_steps(display_list_t *list)
{
    add_steps(list, colour_grey(1));
}

void pattern_red_steps(display_list_t *list)
{
    add_steps(list, (colour_t){ 1, 0, 0 });
}

void pattern_green_steps(display_list_t *list)
{
    add_steps(list, (colour_t){ 0, 1, 0 });
}

void pattern_blue_steps(display_list_t *list)
{
    add_steps(list, (colour_t){ 0, 0, 1 });
}
