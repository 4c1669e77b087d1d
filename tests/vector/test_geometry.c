#include "tests/support/test.h"

#include "vector/display_list.h"

static const point_t LOW = { -1, -1 }, HIGH = { 1, 1 };

TEST(a_line_across_the_box_is_cut_at_both_edges)
{
    point_t from = { -3, -1 }, to = { 3, 1 };
    assert_true(clip_to_box(&from, &to, LOW, HIGH));
    assert_true(from.x == -1 && to.x == 1);
    assert_near(from.y, -1 / 3.0, 1e-6);
    assert_near(to.y, 1 / 3.0, 1e-6);
}

TEST(a_very_far_end_keeps_its_direction)
{
    point_t from = { 2e30f, 1e30f }, to = { 0, 0 };
    assert_true(clip_to_box(&from, &to, LOW, HIGH));
    assert_true(from.x == 1);
    assert_near(from.y, 0.5, 1e-6);
}

TEST(what_is_outside_or_not_finite_is_dropped)
{
    point_t cases[][2] = { { { 0.5f, 2 }, { 2, 0.5f } },
                           { { 2, 2 }, { 2, 2 } },
                           { { NAN, 0 }, { 0, 0 } },
                           { { 0, 0 }, { 0, INFINITY } } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(clip_to_box(&cases[i][0], &cases[i][1], LOW, HIGH));
    }
}

TEST(clipping_keeps_just_the_part_that_is_inside)
{
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        const point_t a = { random_between(&seed, -3, 3), random_between(&seed, -3, 3) };
        const point_t b = { random_between(&seed, -3, 3), random_between(&seed, -3, 3) };
        const point_t probe = point_lerp(a, b, random_between(&seed, 0, 1));
        point_t from = a, to = b;
        const bool kept = clip_to_box(&from, &to, LOW, HIGH);
        if (fabsf(probe.x) < 0.999f && fabsf(probe.y) < 0.999f) {
            assert_true(kept && point_segment_distance(probe, from, to) < 1e-5f);
        }
        if (kept) {
            assert_true(fmaxf(fabsf(from.x), fabsf(from.y)) <= 1);
            assert_true(fmaxf(fabsf(to.x), fabsf(to.y)) <= 1);
            assert_true(point_segment_distance(from, a, b) < 1e-5f);
        }
    }
}

TEST(a_path_that_does_not_fit_adds_nothing)
{
    const point_t triangle[] = { { 0, 0.5f }, { -0.5f, -0.5f }, { 0.5f, -0.5f } };
    display_list_t list = { .count = DISPLAY_LIST_MAX_SEGMENTS - 2 };
    display_list_add_stroke(&list, triangle, 3, true, (pen_t){ 0 });
    assert_true(list.overflowed);
    assert_int_equal(list.count, DISPLAY_LIST_MAX_SEGMENTS - 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_across_the_box_is_cut_at_both_edges),
        cmocka_unit_test(a_very_far_end_keeps_its_direction),
        cmocka_unit_test(what_is_outside_or_not_finite_is_dropped),
        cmocka_unit_test(clipping_keeps_just_the_part_that_is_inside),
        cmocka_unit_test(a_path_that_does_not_fit_adds_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
