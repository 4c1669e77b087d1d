#include "tests/support/test.h"

#include "vector/laser/keep_out.h"
#include "vector/laser/zone_order.h"

TEST(a_crossing_is_found_between_corners_and_at_one)
{
    const keep_out_t crossed[] = {
        { { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }, 4 },
        { { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 }, { 0, 0 } }, 5 },
        { { { 0, 0 }, { 1, 0 }, { 0.5f, 0.5f }, { 0, 1 }, { 1, 1 } }, 5 },
        { { { 0, 0 }, { 1, 0 }, { 0.5f, 0.5f }, { 0, 1 }, { 1, 1 }, { 0.5f, 0.5f } }, 6 },
        { { { 0, 0 }, { 0.001f, 0 }, { 0, 1 }, { 0.001f, 1 } }, 4 },
        { { { 0, 1 }, { 0.6f, -0.8f }, { -1, 0.3f }, { 1, 0.3f }, { -0.6f, -0.8f } }, 5 },
    };
    for (size_t i = 0; i < COUNT_OF(crossed); i++) {
        const keep_out_t mended = zone_uncrossed(&crossed[i]);
        assert_true(zone_crosses_itself(&crossed[i]));
        assert_false(zone_crosses_itself(&mended));
    }
}

TEST(sides_may_touch_and_corners_may_repeat)
{
    const keep_out_t closed = { { { 0, 0 }, { 1, 0 }, { 1, 0 }, { 1, 1 }, { 0, 0 } }, 5 };
    const keep_out_t pinched = { { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0.5f, 0 }, { 0, 1 } }, 5 };
    // All but a window, which a slit joins to the outside.
    const keep_out_t frame = { { { -2, -2 },
                                 { 2, -2 },
                                 { 2, 2 },
                                 { -2, 2 },
                                 { -2, -2 },
                                 { -0.7f, -0.3f },
                                 { -0.7f, 0.9f },
                                 { 0.7f, 0.9f },
                                 { 0.7f, -0.3f },
                                 { -0.7f, -0.3f } },
                               10 };
    assert_false(zone_crosses_itself(&closed));
    assert_false(zone_crosses_itself(&pinched));
    assert_false(zone_crosses_itself(&frame));
}

TEST(mending_keeps_the_concave_parts_that_were_right)
{
    const keep_out_t meant = {
        { { 0, 0 }, { 1, 0 }, { 1, 0.2f }, { 0.2f, 0.2f }, { 0.2f, 1 }, { 0, 1 } }, 6
    };
    keep_out_t typed = meant;
    typed.corners[1] = meant.corners[2];
    typed.corners[2] = meant.corners[1];
    const keep_out_t mended = zone_uncrossed(&typed);
    assert_true(keep_out_equal(&mended, &meant));
}

TEST(a_shuffled_round_zone_is_mended_to_cover_all_of_it)
{
    uint64_t seed = 5;
    for (size_t round = 0; round < 200; round++) {
        keep_out_t zone = { .corner_count = 4 + round % 13 };
        for (size_t i = 0; i < zone.corner_count; i++) {
            const float angle = 2 * PI_F * (float)i / (float)zone.corner_count;
            const size_t place = (size_t)random_between(&seed, 0, (float)(i + 1));
            zone.corners[i] = zone.corners[place];
            zone.corners[place] = (point_t){ cosf(angle), sinf(angle) };
        }
        const keep_out_t mended = zone_uncrossed(&zone);
        const double side = 2 * sin(PI / (double)zone.corner_count);
        for (size_t i = 1; i < zone.corner_count; i++) {
            assert_near(point_distance(mended.corners[i - 1], mended.corners[i]), side, 1e-4);
        }
        assert_int_equal(zone_crosses_itself(&zone), !keep_out_equal(&zone, &mended));
    }
}

TEST(any_corners_on_a_grid_can_be_put_in_order)
{
    uint64_t seed = 9;
    for (size_t round = 0; round < 500; round++) {
        keep_out_t zone = { .corner_count = 3 + round % 14 };
        for (size_t i = 0; i < zone.corner_count; i++) {
            zone.corners[i].x = 0.3f * floorf(random_between(&seed, -2, 3));
            zone.corners[i].y = 0.3f * floorf(random_between(&seed, -2, 3));
        }
        const keep_out_t mended = zone_uncrossed(&zone);
        assert_false(zone_crosses_itself(&mended));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crossing_is_found_between_corners_and_at_one),
        cmocka_unit_test(sides_may_touch_and_corners_may_repeat),
        cmocka_unit_test(mending_keeps_the_concave_parts_that_were_right),
        cmocka_unit_test(a_shuffled_round_zone_is_mended_to_cover_all_of_it),
        cmocka_unit_test(any_corners_on_a_grid_can_be_put_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
