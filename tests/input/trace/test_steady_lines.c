// What the tracer keeps from one frame of a film to the next.
#include "tests/support/painter.h"
#include "tests/support/test.h"

enum { WIDTH = 160, HEIGHT = 96 };

static tracer_t *open_film(void)
{
    tracer_t *tracer = tracer_open((trace_options_t){ .is_film = true });
    assert_non_null(tracer);
    return tracer;
}

// Frees the bitmap, and replaces the list's lines.
static void trace_next(tracer_t *tracer, bitmap_t *bitmap, display_list_t *list)
{
    display_list_clear(list);
    assert_true(tracer_trace(tracer, bitmap, list));
    bitmap_free(bitmap);
}

static bool has_segment(const display_list_t *list, const segment_t *wanted)
{
    for (size_t i = 0; i < list->count; i++) {
        const segment_t *s = &list->segments[i];
        if (point_equal(s->from, wanted->from) && point_equal(s->to, wanted->to) &&
            colour_equal(s->pen.colour, wanted->pen.colour)) {
            return true;
        }
    }
    return false;
}

// The left of the picture stays still, but for noise, while a ball rolls on the right.
static void assert_left_stays(figure_t still, int sceneries, float noise)
{
    uint64_t seed = 1;
    tracer_t *tracer = open_film();
    display_list_t first = { 0 }, list = { 0 };
    for (int frame = 0; frame < 8; frame++) {
        bitmap_t bitmap = painter_start(WIDTH, HEIGHT, RGB(190, 190, 190));
        paint(&bitmap, still, RGB(70, 60, 120));
        paint(&bitmap, figure_disc((point_t){ 120 + (float)frame, 40 }, 15), RGB(70, 60, 120));
        for (int i = 0; i < sceneries; i++) {
            paint_scenery(&bitmap);
        }
        paint_noise(&bitmap, noise, &seed);
        trace_next(tracer, &bitmap, frame == 0 ? &first : &list);
        size_t kept = 0;
        for (size_t i = 0; frame > 0 && i < first.count; i++) {
            if (first.segments[i].from.x < 75 && first.segments[i].to.x < 75) {
                assert_true(has_segment(&list, &first.segments[i]));
                kept++;
            }
        }
        assert_true(frame == 0 || kept >= 6);
    }
    assert_between(lines_distance(&list, (point_t){ 142, 40 }), 0, 1);
    display_list_free(&first);
    display_list_free(&list);
    tracer_close(tracer);
}

TEST(what_has_not_moved_stays_exactly_as_it_was)
{
    const figure_t disc = figure_disc((point_t){ 40, 48 }, 30);
    assert_left_stays(disc, 0, 5);
    assert_left_stays(disc, 0, 40);
    assert_left_stays(disc, 1, 8); // shaded
    assert_left_stays(disc, 2, 8); // a photograph
}

TEST(the_still_part_of_a_moving_outline_stays_too)
{
    assert_left_stays(figure_line((point_t){ 40, 48 }, (point_t){ 100, 48 }, 60), 0, 5);
}

TEST(slow_motion_does_not_stick)
{
    tracer_t *tracer = open_film();
    display_list_t list = { 0 };
    for (int frame = 0; frame < 40; frame++) {
        const float time = (float)frame;
        const figure_t square =
            figure_star((point_t){ 70 + 0.05f * time, 48 }, 40, 40, 4, 0.001f * time + 0.7f);
        bitmap_t bitmap = painter_start(WIDTH, HEIGHT, WHITE);
        paint(&bitmap, square, BLACK);
        trace_next(tracer, &bitmap, &list);
        assert_int_equal(list.count, 4);
        assert_between(lines_stray(&list, &square), 0, 0.5);
    }
    display_list_free(&list);
    tracer_close(tracer);
}

TEST(a_figure_that_fills_the_picture_is_still_the_figure)
{
    tracer_t *tracer = open_film();
    display_list_t list = { 0 };
    for (int frame = -11; frame <= 11; frame++) {
        const figure_t disc = figure_disc((point_t){ 80, 48 }, 103 - 8 * fabsf((float)frame));
        bitmap_t bitmap = painter_start(WIDTH, HEIGHT, BLUE);
        paint(&bitmap, disc, RED);
        trace_next(tracer, &bitmap, &list);
        if (disc.radius_px > 94) {
            assert_int_equal(list.count, 0);
            continue;
        }
        assert_between(lines_stray(&list, &disc), 0, 0.7);
        assert_true(colour_equal(list.segments[0].pen.colour, (colour_t){ 1, 0, 0 }));
    }
    display_list_free(&list);
    tracer_close(tracer);
}

TEST(a_cut_brings_a_new_background_and_a_new_way_of_tracing)
{
    const figure_t disc = figure_disc((point_t){ 80, 48 }, 30);
    tracer_t *tracer = open_film();
    display_list_t list = { 0 };
    for (int shot = 0; shot < 2; shot++) {
        bitmap_t bitmap = painter_start(WIDTH, HEIGHT, shot ? RED : BLUE);
        paint(&bitmap, disc, shot ? BLUE : RED);
        trace_next(tracer, &bitmap, &list);
        assert_near(lines_colour_at(&list, disc.points[0]).b, shot, 0);
    }
    bitmap_t bitmap = painter_start(WIDTH, HEIGHT, RED);
    paint(&bitmap, figure_line((point_t){ 20, 20 }, (point_t){ 140, 70 }, 2), WHITE);
    trace_next(tracer, &bitmap, &list);
    assert_int_equal(list.count, 1);
    display_list_free(&list);
    tracer_close(tracer);
}

TEST(a_fade_is_followed_without_moving_the_lines)
{
    const figure_t square = figure_star((point_t){ 80, 48 }, 40, 40, 4, 0.5f);
    tracer_t *tracer = open_film();
    display_list_t list = { 0 };
    for (int frame = 0; frame <= 25; frame++) {
        bitmap_t bitmap = painter_start(WIDTH, HEIGHT, BLACK);
        paint(&bitmap, square, RGB((uint8_t)(10 * (25 - frame)), (uint8_t)(10 * frame), 0));
        trace_next(tracer, &bitmap, &list);
        assert_int_equal(list.count, 4);
        assert_between(lines_stray(&list, &square), 0, 0.1);
    }
    assert_near(list.segments[0].pen.colour.r, 0, 0.01);
    bitmap_t bitmap = painter_start(WIDTH, HEIGHT, BLACK);
    trace_next(tracer, &bitmap, &list);
    assert_int_equal(list.count, 0);
    display_list_free(&list);
    tracer_close(tracer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_has_not_moved_stays_exactly_as_it_was),
        cmocka_unit_test(the_still_part_of_a_moving_outline_stays_too),
        cmocka_unit_test(slow_motion_does_not_stick),
        cmocka_unit_test(a_figure_that_fills_the_picture_is_still_the_figure),
        cmocka_unit_test(a_cut_brings_a_new_background_and_a_new_way_of_tracing),
        cmocka_unit_test(a_fade_is_followed_without_moving_the_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
