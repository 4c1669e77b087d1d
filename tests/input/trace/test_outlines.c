// Filled shapes, colours, backgrounds and photographs.
#include "input/trace/raster.h"
#include "tests/support/art.h"
#include "tests/support/painter.h"
#include "tests/support/test.h"

enum { SIDE = 96 };
static const point_t MIDDLE = { 48.3f, 47.6f };

static display_list_t traced(figure_t figure, rgba_t colour, rgba_t background)
{
    bitmap_t bitmap = painter_start(SIDE, SIDE, background);
    paint(&bitmap, figure, colour);
    return trace_and_free(&bitmap, TRACE_BEST);
}

static void assert_is_polygon(display_list_t list, const figure_t *figure, float tolerance_px)
{
    assert_int_equal(list.count, figure->count);
    assert_between(lines_stray(&list, figure), 0, tolerance_px);
    for (size_t i = 0; i < figure->count; i++) {
        assert_between(lines_distance(&list, figure->points[i]), 0, tolerance_px);
        assert_int_equal(lines_meeting_near(&list, figure->points[i]), 2);
    }
    display_list_free(&list);
}

static void assert_colour(colour_t colour, float r, float g, float b)
{
    assert_near(colour.r, r, 0.02);
    assert_near(colour.g, g, 0.02);
    assert_near(colour.b, b, 0.02);
}

TEST(polygons_at_any_angle_have_their_true_corners)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < 30; i++) {
        const size_t corners = (size_t[]){ 3, 4, 10 }[i % 3];
        const figure_t figure =
            figure_star(MIDDLE, 42, corners == 10 ? 20 : 42, corners, random_between(&seed, 0, 6));
        assert_is_polygon(traced(figure, BLACK, WHITE), &figure, 0.3f);
    }
}

TEST(a_disc_is_round_with_few_segments)
{
    const figure_t disc = figure_disc(MIDDLE, 40);
    display_list_t list = traced(disc, BLACK, WHITE);
    assert_between(list.count, 20, 45);
    assert_between(lines_stray(&list, &disc), 0, 0.35);
    assert_near(list_length(&list), 80 * PI, 1);
    display_list_free(&list);
}

TEST(an_aliased_edge_has_no_stairs)
{
    static const float ANGLES[] = { 0.85f, 1.0f, 1.3f, 1.5f };
    for (size_t i = 0; i < COUNT_OF(ANGLES); i++) {
        const figure_t square = figure_star(MIDDLE, 42, 42, 4, ANGLES[i]);
        bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
        paint_aliased(&bitmap, square, BLACK);
        assert_is_polygon(trace_and_free(&bitmap, TRACE_BEST), &square, 0.8f);
    }
}

TEST(a_shape_keeps_its_hue_on_any_background)
{
    const struct {
        rgba_t shape, background;
        colour_t beam;
    } cases[] = {
        { WHITE, BLACK, { 1, 1, 1 } },
        { BLACK, CLEAR, { 1, 1, 1 } },
        { WHITE, CLEAR, { 1, 1, 1 } },
        { RGB(120, 120, 120), RGB(140, 140, 140), { 1, 1, 1 } },
        { RED, RGB(0, 102, 0), { 1, 0, 0 } }, // equally light
        { RGB(255, 128, 0), BLUE, { 1, 0.216f, 0 } },
        { { 0, 0, 90, 128 }, CLEAR, { 0, 0, 0.5f } },
    };
    const figure_t square = figure_star(MIDDLE, 36, 36, 4, 0.4f);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const display_list_t list = traced(square, cases[i].shape, cases[i].background);
        assert_colour(lines_colour_at(&list, MIDDLE), cases[i].beam.r, cases[i].beam.g,
                      cases[i].beam.b);
        assert_is_polygon(list, &square, 0.4f);
    }
}

TEST(a_shared_border_is_drawn_once_and_edges_leave_no_fringe)
{
    bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
    paint(&bitmap, figure_box((point_t){ 10.5f, 10.5f }, (point_t){ 50.5f, 40.5f }), RED);
    paint(&bitmap, figure_box((point_t){ 45.5f, 10.5f }, (point_t){ 80.5f, 40.5f }), BLUE);
    // The edges of the black box are just this grey.
    paint(&bitmap, figure_box((point_t){ 10.5f, 55.5f }, (point_t){ 35.5f, 80.5f }),
          RGB(128, 128, 128));
    paint(&bitmap, figure_box((point_t){ 55.5f, 55.5f }, (point_t){ 80.5f, 80.5f }), BLACK);
    display_list_t list = trace_and_free(&bitmap, TRACE_OUTLINE);
    assert_int_equal(list.count, 7 + 4 + 4);
    assert_near(list_length(&list), 2 * 70 + 3 * 30 + 8 * 25, 3);
    assert_int_equal(lines_meeting_near(&list, (point_t){ 45.5f, 40.5f }), 3);
    assert_colour(lines_colour_at(&list, (point_t){ 10, 25 }), 1, 0, 0);
    assert_colour(lines_colour_at(&list, (point_t){ 80, 25 }), 0, 0, 1);
    display_list_free(&list);
}

TEST(a_shape_on_another_has_its_own_colour)
{
    bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
    paint(&bitmap, figure_disc(MIDDLE, 40), RED);
    paint(&bitmap, figure_disc(MIDDLE, 32), BLUE);
    display_list_t list = trace_and_free(&bitmap, TRACE_OUTLINE);
    assert_colour(lines_colour_at(&list, MIDDLE), 0, 0, 1);
    assert_colour(lines_colour_at(&list, (point_t){ 0, 0 }), 1, 0, 0);
    display_list_free(&list);
}

TEST(the_pictures_edge_closes_only_a_shape_that_was_trimmed_to_it)
{
    const figure_t ground = figure_box((point_t){ -9, -9 }, (point_t){ 200, 30.5f });
    display_list_t list = traced(ground, BLACK, WHITE);
    assert_int_equal(list.count, 1);
    assert_near(list_length(&list), SIDE, 0.1);
    display_list_free(&list);
    const figure_t bar = figure_box((point_t){ 0, 20 }, (point_t){ SIDE, 60 });
    assert_is_polygon(traced(bar, BLACK, CLEAR), &bar, 0.2f);
}

TEST(a_margin_of_one_pixel_is_a_background)
{
    const figure_t card = figure_box((point_t){ 1, 1 }, (point_t){ SIDE - 1, SIDE - 1 });
    assert_is_polygon(traced(card, WHITE, CLEAR), &card, 0.3f);
}

TEST(shading_and_noise_make_no_lines)
{
    uint64_t seed = 2;
    const figure_t square = figure_star((point_t){ 100, 100 }, 70, 70, 4, 0.3f);
    bitmap_t bitmap = painter_start(200, 200, WHITE);
    for (size_t i = 0; i < 200 * 200; i++) {
        bitmap.pixels[i] = RGB(250, (uint8_t)(250 - i / 400), (uint8_t)(250 - i % 200 / 2));
    }
    paint(&bitmap, square, BLUE);
    paint_noise(&bitmap, 14, &seed);
    assert_is_polygon(trace_and_free(&bitmap, TRACE_BEST), &square, 0.6f);
}

TEST(the_pale_rim_of_a_cut_out_makes_no_line)
{
    const figure_t square = figure_star(MIDDLE, 40, 40, 4, 0.3f);
    bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
    paint(&bitmap, square, RED);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        bitmap.pixels[i] = rgba_equal(bitmap.pixels[i], WHITE) ? CLEAR : bitmap.pixels[i];
    }
    const display_list_t list = trace_and_free(&bitmap, TRACE_BEST);
    assert_colour(lines_colour_at(&list, MIDDLE), 1, 0, 0);
    assert_is_polygon(list, &square, 1);
}

TEST(a_dithered_shape_is_one_shape)
{
    const figure_t disc = figure_disc(MIDDLE, 36);
    for (int depth = 70; depth <= 255; depth += 185) {
        bitmap_t bitmap = painter_start(SIDE, SIDE, BLACK);
        paint_aliased(&bitmap, disc, WHITE);
        for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
            if (bitmap.pixels[i].r > 0 && (i + i / SIDE) % 2) {
                bitmap.pixels[i] =
                    RGB((uint8_t)(255 - depth), (uint8_t)(255 - depth), (uint8_t)(255 - depth));
            }
        }
        display_list_t list = trace_and_free(&bitmap, TRACE_BEST);
        assert_between(lines_stray(&list, &disc), 0, 1);
        assert_near(list_length(&list), 72 * PI, 5);
        display_list_free(&list);
    }
}

TEST(pixel_art_keeps_its_steps_at_any_scale)
{
    static const char SPRITE[8][9] = { "...##...", "..####..", ".######.", "##.##.##",
                                       "########", "..#..#..", ".#.##.#.", "#.#..#.#" };
    size_t first_count = 0;
    for (size_t scale = 1; scale <= 9; scale += 4) {
        bitmap_t bitmap = painter_start(8 * scale, 8 * scale, CLEAR);
        for (size_t i = 0; i < 64 * scale * scale; i++) {
            bitmap.pixels[i] =
                SPRITE[i / bitmap.width / scale][i % bitmap.width / scale] == '#' ? RED : CLEAR;
        }
        display_list_t list = trace_and_free(&bitmap, TRACE_BEST);
        first_count = scale == 1 ? list.count : first_count;
        assert_int_equal(list.count, first_count);
        assert_near(list_length(&list), 68 * scale, 0);
        display_list_free(&list);
    }
}

TEST(a_photograph_gets_its_main_edges_and_not_its_texture)
{
    const figure_t ball = figure_disc((point_t){ 100, 80 }, 50);
    bitmap_t bitmap = painter_start(200, 160, RGB(90, 150, 170));
    paint(&bitmap, ball, RGB(190, 70, 60));
    paint_scenery(&bitmap);
    display_list_t list = trace_and_free(&bitmap, TRACE_BEST);
    assert_between(list.count, 15, 50);
    assert_between(lines_stray(&list, &ball), 0, 1);
    assert_near(list_length(&list), 100 * PI, 10);
    display_list_free(&list);
}

TEST(a_blank_picture_has_no_lines)
{
    uint64_t seed = 3;
    for (int noise = 0; noise <= 8; noise += 8) {
        bitmap_t bitmap = painter_start(SIDE, SIDE, RGB(200, 200, 190));
        paint_noise(&bitmap, (float)noise, &seed);
        assert_int_equal(trace_and_free(&bitmap, TRACE_BEST).count, 0);
    }
}

TEST(lines_stay_inside_any_picture)
{
    uint64_t seed = 4;
    tracer_t *film = tracer_open((trace_options_t){ .is_film = true });
    for (int i = 0; i < 60; i++) {
        const point_t size = { floorf(random_between(&seed, 1, i % 2 ? 8 : 60)),
                               floorf(random_between(&seed, 1, 60)) };
        bitmap_t bitmap = painter_start((size_t)size.x, (size_t)size.y, i % 4 ? WHITE : CLEAR);
        for (int k = 0; k < i / 5; k++) {
            const point_t from = { random_between(&seed, 0, size.x),
                                   random_between(&seed, 0, size.y) };
            const point_t to = { random_between(&seed, 0, size.x),
                                 random_between(&seed, 0, size.y) };
            paint(&bitmap, figure_line(from, to, random_between(&seed, 1, 9)),
                  RGB(byte_of(random_between(&seed, 0, 255)), (uint8_t)(k * 20), 90));
        }
        paint_noise(&bitmap, (float)(i % 7 * i % 7 * 30), &seed);
        display_list_t frame = { 0 };
        assert_true(tracer_trace(film, &bitmap, &frame));
        display_list_t list = trace_and_free(&bitmap, (trace_mode_t)(i % 3));
        display_list_append(&list, &frame);
        for (size_t k = 0; k < list.count; k++) {
            assert_between(list.segments[k].to.x, 0, size.x);
            assert_between(list.segments[k].to.y, 0, size.y);
            assert_between(colour_brightness(list.segments[k].pen.colour), 0, 1);
        }
        display_list_free(&list);
        display_list_free(&frame);
    }
    tracer_close(film);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(polygons_at_any_angle_have_their_true_corners),
        cmocka_unit_test(a_disc_is_round_with_few_segments),
        cmocka_unit_test(an_aliased_edge_has_no_stairs),
        cmocka_unit_test(a_shape_keeps_its_hue_on_any_background),
        cmocka_unit_test(a_shared_border_is_drawn_once_and_edges_leave_no_fringe),
        cmocka_unit_test(a_shape_on_another_has_its_own_colour),
        cmocka_unit_test(the_pictures_edge_closes_only_a_shape_that_was_trimmed_to_it),
        cmocka_unit_test(shading_and_noise_make_no_lines),
        cmocka_unit_test(pixel_art_keeps_its_steps_at_any_scale),
        cmocka_unit_test(a_photograph_gets_its_main_edges_and_not_its_texture),
        cmocka_unit_test(a_blank_picture_has_no_lines),
        cmocka_unit_test(lines_stay_inside_any_picture),
        cmocka_unit_test(the_pale_rim_of_a_cut_out_makes_no_line),
        cmocka_unit_test(a_dithered_shape_is_one_shape),
        cmocka_unit_test(a_margin_of_one_pixel_is_a_background),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
