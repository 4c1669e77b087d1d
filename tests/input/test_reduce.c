#include "tests/support/art.h"

#include "input/reduce.h"
#include "tests/support/crowds.h"

enum { BUDGET = 200 };
static const pen_t WHITE = { .colour = { 1, 1, 1 } };

static reduction_t reduce(display_list_t *list, size_t budget)
{
    reduction_t reduction;
    problem_t problem;
    assert_true(reduce_list(list, budget, &reduction, &problem));
    assert_true(list->count <= budget && reduction.after == list->count);
    return reduction;
}

TEST(a_list_within_the_budget_is_untouched)
{
    display_list_t list = { 0 };
    display_list_add_stroke(&list, (point_t[]){ { 0, 0 }, { 0.5f, 0 }, { 1, 0 } }, 3, false, WHITE);
    assert_int_equal(reduce(&list, 2).after, 2);
    display_list_free(&list);
}

TEST(a_wandering_line_is_thinned_evenly_and_moves_no_further_than_is_reported)
{
    for (uint64_t round = 0; round < 5; round++) {
        uint64_t seed = round;
        point_t points[3000] = { { 0, 0 } };
        for (size_t i = 1; i < COUNT_OF(points); i++) {
            const point_t step = { random_between(&seed, -0.01f, 0.01f),
                                   random_between(&seed, -0.01f, 0.01f) };
            points[i] = point_add(points[i - 1], step);
        }
        display_list_t list = { 0 };
        display_list_add_stroke(&list, points, COUNT_OF(points), round % 2, WHITE);
        const reduction_t reduction = reduce(&list, BUDGET);
        assert_true(reduction.share_dropped > 0 && list.count > BUDGET * 9 / 10);
        assert_between(reduction.moved_by, 0.001, 0.02);
        size_t near = 0;
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            near += list_distance(&list, points[i]) <= reduction.moved_by + 1e-6;
            assert_between(list_distance(&list, points[i]), 0, 0.2);
        }
        assert_true(near >= COUNT_OF(points) - reduction.dropped);
        display_list_free(&list);
    }
}

TEST(a_field_of_dots_thins_evenly_and_a_long_line_stays)
{
    display_list_t list = { 0 };
    for (int i = 0; i < 10000; i++) {
        const point_t at = { (float)(i % 100) / 100, (float)i / 10000 };
        display_list_add_line(&list, at, at, WHITE);
    }
    display_list_add_line(&list, (point_t){ -1, -1 }, (point_t){ 1, -1 }, WHITE);
    assert_near(reduce(&list, BUDGET).share_dropped, 0.974, 0.001);
    assert_near(list_length(&list), 2, 1e-6);
    int low = 0;
    for (size_t i = 0; i < list.count; i++) {
        low += list.segments[i].from.y < 0.5f;
    }
    assert_near(low, BUDGET / 2.0, BUDGET / 8.0);
    display_list_free(&list);
}

TEST(a_change_of_colour_keeps_its_place)
{
    display_list_t list = { 0 };
    for (int i = 0; i < 1000; i++) {
        display_list_add_line(&list, (point_t){ (float)i / 1000, 0 },
                              (point_t){ (float)(i + 1) / 1000, 0 },
                              (pen_t){ .colour = { 1, i < 300 ? 1.0f : 0.0f, 0 } });
    }
    assert_int_equal(reduce(&list, BUDGET).after, 2);
    assert_true(list.segments[0].to.x == 0.3f && list.segments[0].pen.colour.g == 1);
    display_list_free(&list);
}

TEST(a_tiny_line_of_a_higher_priority_outlasts_long_ones_even_where_it_joins_them)
{
    display_list_t list = { 0 };
    for (int i = 0; i < 10 * BUDGET; i++) {
        const float y = (float)i / (10 * BUDGET);
        const pen_t low = { .colour = WHITE.colour, .priority = PRIORITY_SCENERY };
        const pen_t high = { .colour = WHITE.colour,
                             .priority = i % 40 ? PRIORITY_NORMAL : PRIORITY_VITAL };
        display_list_add_line(&list, (point_t){ -1, y }, (point_t){ 0, y }, low);
        if (i % 20 == 0) {
            display_list_add_line(&list, (point_t){ 0, y }, (point_t){ 0.001f, y }, high);
        }
    }
    reduce(&list, BUDGET);
    int tiny = 0;
    for (size_t i = 0; i < list.count; i++) {
        tiny += list.segments[i].from.x == 0 && list.segments[i].pen.priority > PRIORITY_SCENERY;
    }
    assert_int_equal(tiny, BUDGET / 2);
    display_list_free(&list);
}

TEST(a_shuffled_drawing_keeps_its_outline_and_caption_and_nothing_is_bare)
{
    const crowd_kind_t kinds[] = { CROWD_CONTOURS, CROWD_ZIGZAG, CROWD_DOTS };
    const size_t sizes[] = { 2000, 4000, 14000 };
    display_list_t whole = { 0 }, list = { 0 };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const size_t essential = crowd_draw(&whole, kinds[i], 0, sizes[i]);
        display_list_clear(&list);
        display_list_append(&list, &whole);
        list_shuffle(&list, i, NULL);
        assert_true(reduce(&list, 2 * (size_t)BUDGET).dropped > 0);
        assert_between(share_near(whole.segments, essential, &list, 0.003f), 0.999, 1);
        assert_between(share_near(whole.segments, 400, &list, 0.13f), 0.99, 1);
    }
    display_list_free(&whole);
    display_list_free(&list);
}

TEST(the_frames_of_a_turning_picture_keep_the_same_dots)
{
    reducer_t reducer = { 0 };
    display_list_t whole = { 0 }, list = { 0 }, first = { 0 };
    crowd_draw(&whole, CROWD_DOTS, 0, 1500);
    for (int frame = 0; frame < 6; frame++) {
        reduction_t reduction;
        problem_t problem;
        crowd_move(&list, &whole, MOTION_TURN, frame);
        list_shuffle(&list, (uint64_t)frame, NULL);
        assert_true(reduce_frame(&reducer, &list, BUDGET, &reduction, &problem));
        display_list_append(&first, frame == 0 ? &list : &(display_list_t){ 0 });
    }
    crowd_move(&whole, &first, MOTION_TURN, 5);
    assert_between(share_near(list.segments, list.count, &whole, 0.001f), 0.99, 1);
    reducer_free(&reducer);
    display_list_free(&whole);
    display_list_free(&list);
    display_list_free(&first);
}

TEST(what_cannot_be_seen_goes_first)
{
    display_list_t list = { 0 };
    add_scatter(&list, 1, BUDGET, 0.1f, WHITE);
    display_list_transform(&list, 0, &(transform_t){ { 1, 0 }, { 0, 1 }, { 3, 0 } }, WHITE.colour);
    display_list_add_line(&list, (point_t){ NAN, 0 }, (point_t){ 0, 0 }, WHITE);
    add_scatter(&list, 2, BUDGET / 2, 0.01f, WHITE);
    assert_int_equal(reduce(&list, BUDGET).after, BUDGET / 2);
    assert_between(list_bounds(&list).high.x, 0, 1);
    display_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_within_the_budget_is_untouched),
        cmocka_unit_test(a_wandering_line_is_thinned_evenly_and_moves_no_further_than_is_reported),
        cmocka_unit_test(a_field_of_dots_thins_evenly_and_a_long_line_stays),
        cmocka_unit_test(a_change_of_colour_keeps_its_place),
        cmocka_unit_test(
            a_tiny_line_of_a_higher_priority_outlasts_long_ones_even_where_it_joins_them),
        cmocka_unit_test(a_shuffled_drawing_keeps_its_outline_and_caption_and_nothing_is_bare),
        cmocka_unit_test(the_frames_of_a_turning_picture_keep_the_same_dots),
        cmocka_unit_test(what_cannot_be_seen_goes_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
