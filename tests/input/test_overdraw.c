#include "tests/support/art.h"

#include "input/overdraw.h"
#include "tests/support/plotter.h"

static void add(display_list_t *list, float x0, float y0, float x1, float y1, colour_t colour)
{
    display_list_add_line(list, (point_t){ x0, y0 }, (point_t){ x1, y1 },
                          (pen_t){ .colour = colour });
}

TEST(lines_along_one_edge_are_drawn_once_whatever_their_corners_and_directions)
{
    for (uint64_t round = 0; round < 50; round++) {
        uint64_t seed = round;
        display_list_t list = { 0 };
        float low = 0, high = 0;
        for (int stroke = 0; stroke < 3; stroke++) {
            const float sign = stroke % 2 ? -1.0f : 1.0f;
            const float from = sign * random_between(&seed, -0.8f, -0.2f);
            const float middle = random_between(&seed, -0.1f, 0.1f);
            const float to = sign * random_between(&seed, 0.2f, 0.8f);
            const float y = random_between(&seed, -0.0002f, 0.0002f);
            add(&list, from, y, middle, y, colour_grey(1));
            add(&list, middle, y, to, y, colour_grey(1));
            low = fminf(low, fminf(from, to));
            high = fmaxf(high, fmaxf(from, to));
        }
        const transform_t turn = transform_make((point_t){ 0 }, 1, (float)round * PI_F / 10);
        display_list_transform(&list, 0, &turn, colour_grey(1));
        assert_true(overdraw_remove(&list));
        assert_near(list_length(&list), high - low, 0.005);
        display_list_free(&list);
    }
}

TEST(the_top_line_wins_unless_it_is_dimmer)
{
    display_list_t list = { 0 };
    add(&list, -0.5f, 0, 0.5f, 0, (colour_t){ 1, 0, 0 });
    add(&list, 0.1f, 0, -0.1f, 0, (colour_t){ 0, 1, 0 });
    add(&list, 0.3f, 0, 0.4f, 0, colour_grey(0.2f));
    assert_true(overdraw_remove(&list));
    assert_int_equal(list.count, 4);
    assert_near(list.segments[0].to.x, -0.1, 1e-6);
    assert_near(list.segments[1].from.x, 0.1, 1e-6);
    assert_true(list.segments[1].to.x == 0.5f && list.segments[2].pen.colour.g == 1);
    display_list_free(&list);
}

TEST(lines_that_cross_meet_or_run_side_by_side_stay_as_they_are)
{
    display_list_t list = { 0 }, before = { 0 };
    add(&list, -0.5f, 0, 0.5f, 0, colour_grey(1));
    add(&list, -0.5f, 0.002f, 0.5f, 0.002f, colour_grey(1));
    add(&list, -0.5f, -0.01f, 0.5f, 0.01f, colour_grey(1));
    add(&list, 0.5f, 0, 0.9f, 0, colour_grey(1));
    add(&list, 0.7f, 0, 0.7f, 0, colour_grey(1));
    add_polygon(&list, (point_t){ 0, 0.5f }, 0.1f, 2000, WHITE_PEN);
    display_list_append(&before, &list);
    add(&list, 0.7f, 0.5f, 0.7f, 0.5f, colour_grey(1));
    add(&list, 0.7f, 0.5f, 0.7f, 0.5f, colour_grey(1));
    assert_true(overdraw_remove(&list));
    list.count--;
    assert_true(lists_equal(&list, &before));
    display_list_free(&list);
    display_list_free(&before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_along_one_edge_are_drawn_once_whatever_their_corners_and_directions),
        cmocka_unit_test(the_top_line_wins_unless_it_is_dimmer),
        cmocka_unit_test(lines_that_cross_meet_or_run_side_by_side_stay_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
