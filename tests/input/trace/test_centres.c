// Pen lines, which are followed along their middles.
#include "input/trace/raster.h"
#include "tests/support/art.h"
#include "tests/support/painter.h"
#include "tests/support/test.h"

enum { SIDE = 128 };
static const point_t FROM = { 14.2f, 20.7f }, TO = { 112.4f, 101.1f };

TEST(a_line_of_any_width_is_followed_once_from_end_to_end)
{
    static const float WIDTHS[] = { 1, 2, 3.5f, 8, 15 };
    for (size_t i = 0; i < 2 * COUNT_OF(WIDTHS); i++) {
        const float width_px = WIDTHS[i / 2];
        bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
        (i % 2 ? paint_aliased : paint)(&bitmap, figure_line(FROM, TO, width_px), BLACK);
        display_list_t list = trace_and_free(&bitmap, TRACE_CENTRE);
        assert_int_equal(list.count, 1);
        assert_between(lines_distance(&list, FROM), 0, 0.8);
        assert_between(lines_distance(&list, TO), 0, 0.8);
        assert_between(list_length(&list) - point_distance(FROM, TO), -1, width_px + 1);
        display_list_free(&list);
    }
}

TEST(crossing_lines_meet_in_one_point_and_keep_their_colours)
{
    const point_t crossing = point_lerp(FROM, TO, 0.5f), arm = { -30, 45 };
    bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
    paint(&bitmap, figure_line(FROM, TO, 5), RED);
    paint(&bitmap, figure_line(point_sub(crossing, arm), point_add(crossing, arm), 5), BLUE);
    display_list_t list = trace_and_free(&bitmap, TRACE_CENTRE);
    assert_int_equal(list.count, 4);
    assert_int_equal(lines_meeting_near(&list, crossing), 4);
    assert_between(lines_distance(&list, crossing), 0, 0.3);
    assert_true(colour_equal(lines_colour_at(&list, FROM), (colour_t){ 1, 0, 0 }));
    assert_true(
        colour_equal(lines_colour_at(&list, point_add(crossing, arm)), (colour_t){ 0, 0, 1 }));
    display_list_free(&list);
}

TEST(a_frame_has_sharp_corners_and_no_spurs_or_loops_round_pinholes)
{
    const point_t centre = { 64.2f, 63.9f };
    for (int turn = 0; turn < 4; turn++) {
        const float angle = 0.785f + 0.3f * (float)turn;
        const figure_t middle = figure_star(centre, 50, 50, 4, angle);
        bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
        paint(&bitmap, figure_star(centre, 55.5f, 55.5f, 4, angle), BLACK);
        paint(&bitmap, figure_star(centre, 44.5f, 44.5f, 4, angle), WHITE);
        const point_t hole = point_lerp(middle.points[0], middle.points[1], 0.5f);
        bitmap.pixels[(size_t)(SIDE - hole.y) * SIDE + (size_t)hole.x] = WHITE;
        display_list_t list = trace_and_free(&bitmap, TRACE_CENTRE);
        assert_int_equal(list.count, 4);
        assert_between(lines_stray(&list, &middle), 0, 0.4);
        display_list_free(&list);
    }
}

TEST(dots_are_kept_and_a_filled_area_is_outlined)
{
    const point_t dot = { 20.5f, 100.5f }, blob = { 95, 40 };
    bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
    paint(&bitmap, figure_disc(dot, 2.5f), BLACK);
    paint(&bitmap, figure_line((point_t){ 10, 40 }, blob, 3), BLACK);
    paint(&bitmap, figure_disc(blob, 20), BLACK);
    display_list_t list = trace_and_free(&bitmap, TRACE_CENTRE);
    assert_between(lines_distance(&list, dot), 0, 0.3);
    assert_near(lines_distance(&list, blob), 20, 2);
    assert_between(lines_distance(&list, (point_t){ 74, 40 }), 0, 0.7);
    assert_near(list_length(&list), 65 + 40 * PI, 6);
    display_list_free(&list);
}

static float length_traced(float width_px, trace_mode_t mode)
{
    bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
    paint(&bitmap, figure_line(FROM, TO, width_px), BLACK);
    display_list_t list = trace_and_free(&bitmap, mode);
    const float length = list_length(&list) / point_distance(FROM, TO);
    display_list_free(&list);
    return length;
}

TEST(without_a_choice_only_thin_lines_are_followed)
{
    assert_near(length_traced(2, TRACE_BEST), 1, 0.05);
    assert_near(length_traced(2, TRACE_OUTLINE), 2, 0.1);
    assert_near(length_traced(12, TRACE_BEST), 2.3, 0.1);
}

TEST(a_small_star_is_no_pen_line)
{
    bitmap_t bitmap = painter_start(500, 500, WHITE);
    paint(&bitmap, figure_star((point_t){ 64, 64 }, 12, 4.6f, 10, 0.2f), BLACK);
    display_list_t list = trace_and_free(&bitmap, TRACE_BEST);
    assert_between(lines_distance(&list, (point_t){ 64, 64 }), 4, 5.5);
    display_list_free(&list);
}

TEST(a_line_round_a_fill_or_cut_out_of_one_is_drawn_once)
{
    const point_t centre = { 64, 64 };
    bitmap_t bitmap = painter_start(SIDE, SIDE, WHITE);
    paint(&bitmap, figure_disc(centre, 51), BLACK);
    paint(&bitmap, figure_disc(centre, 49), RGB(255, 80, 80));
    paint(&bitmap, figure_line((point_t){ 40, 50 }, (point_t){ 80, 80 }, 2), WHITE);
    display_list_t list = trace_and_free(&bitmap, TRACE_BEST);
    assert_near(list_length(&list), 100 * PI + 50, 4);
    display_list_free(&list);
}

TEST(a_scan_is_traced_through_its_shadows)
{
    enum { SCAN_SIDE = 300 };
    uint64_t seed = 1;
    const figure_t line = { { { 20, 280 }, { 150, 40 }, { 280, 20 } }, 3, 1.5f };
    bitmap_t bitmap = painter_start(SCAN_SIDE, SCAN_SIDE, RGB(240, 235, 220));
    paint(&bitmap, line, RGB(110, 110, 110));
    // The darkest paper is as dark as the lightest ink.
    for (size_t i = 0; i < (size_t)SCAN_SIDE * SCAN_SIDE; i++) {
        const size_t row = i / SCAN_SIDE, column = i % SCAN_SIDE;
        const float light = 1 - 0.55f * (float)(row + column) / (2 * SCAN_SIDE);
        const rgba_t c = bitmap.pixels[i];
        bitmap.pixels[i] = RGB(byte_of(light * (float)c.r), byte_of(light * (float)c.g),
                               byte_of(light * (float)c.b));
    }
    paint_noise(&bitmap, 6, &seed);
    display_list_t list = trace_and_free(&bitmap, TRACE_BEST);
    assert_between(list.count, 2, 4);
    assert_near(list_length(&list), 273 + 131.5, 5);
    assert_between(lines_distance(&list, line.points[1]), 0, 1);
    display_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_of_any_width_is_followed_once_from_end_to_end),
        cmocka_unit_test(crossing_lines_meet_in_one_point_and_keep_their_colours),
        cmocka_unit_test(a_frame_has_sharp_corners_and_no_spurs_or_loops_round_pinholes),
        cmocka_unit_test(dots_are_kept_and_a_filled_area_is_outlined),
        cmocka_unit_test(without_a_choice_only_thin_lines_are_followed),
        cmocka_unit_test(a_line_round_a_fill_or_cut_out_of_one_is_drawn_once),
        cmocka_unit_test(a_scan_is_traced_through_its_shadows),
        cmocka_unit_test(a_small_star_is_no_pen_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
