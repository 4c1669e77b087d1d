// The still part of a picture that has no priorities, while the rest moves, comes and goes.
#include "tests/support/test.h"

#include "tests/support/arcade.h"
#include "vector/plan/refresh.h"
#include "vector/plan/stages.h"

enum { SETTLING_FRAMES = 40, FRAMES = 60 };

// Routing is all that these tests look at, and tracing would take most of their time.
static void route(plotter_t *plotter, const display_list_t *list)
{
    assert_true(router_route(&plotter->planner.stages->router, &plotter->planner.rig, list));
}

static size_t dropped(const plotter_t *plotter)
{
    return plotter->planner.stages->router.dropped_segments;
}

static steadiness_t watch(const char *profile, const char *settings, arcade_t kind, size_t size)
{
    plotter_t plotter;
    plotter_open(&plotter, profile, settings);
    display_list_t list = { 0 };
    steadiness_t steadiness = { 0 };
    for (int frame = 0; frame < SETTLING_FRAMES + FRAMES; frame++) {
        arcade_draw(&list, kind, size, frame);
        route(&plotter, &list);
        if (frame >= SETTLING_FRAMES) {
            steadiness_add(&steadiness, &plotter, &list);
        }
    }
    display_list_free(&list);
    plotter_close(&plotter);
    steadiness_free(&steadiness);
    return steadiness;
}

TEST(an_overloaded_rig_keeps_the_same_still_lines)
{
    for (arcade_t kind = 0; kind < ARCADE_KINDS; kind++) {
        const steadiness_t steadiness =
            watch(kind % 2 ? "laser" : "scope", "refresh=60", kind, 1000);
        assert_between(steadiness.blinking_refreshes, 0, 2);
        assert_between(steadiness.new_jumps, 0, 0.025 * (double)steadiness.jumps);
    }
}

TEST(the_order_of_the_list_does_not_change_what_is_dropped)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope", "");
    display_list_t list = { 0 };
    steadiness_t steadiness = { 0 };
    for (uint64_t frame = 0; frame < 6; frame++) {
        display_list_clear(&list);
        add_scatter(&list, 1 + frame % 2, 400, 0.05f, WHITE_PEN);
        add_scatter(&list, 2 - frame % 2, 400, 0.05f, WHITE_PEN);
        add_scatter(&list, 3, frame % 2, 0, WHITE_PEN);
        route(&plotter, &list);
        assert_true(dropped(&plotter) > 100);

        list.count = 0;
        add_scatter(&list, 1, 400, 0.05f, WHITE_PEN);
        steadiness_add(&steadiness, &plotter, &list);
    }
    assert_int_equal(steadiness.blinks, 0);
    steadiness_free(&steadiness);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(an_explosion_leaves_the_other_jumps_alone)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope", "rate=192000");
    display_list_t list = { 0 };
    steadiness_t steadiness = { 0 };
    add_scatter(&list, 1, 400, 0.02f, WHITE_PEN);
    for (int frame = 0; frame < 4; frame++) {
        route(&plotter, &list);
    }
    steadiness_add(&steadiness, &plotter, &list);
    add_scatter(&list, 2, 80, 0, (pen_t){ .colour = { 1, 0, 0 } });
    const transform_t shrink = transform_make((point_t){ 0 }, 0.1f, 0);
    display_list_transform(&list, 400, &shrink, colour_grey(1));
    route(&plotter, &list);
    steadiness_add(&steadiness, &plotter, &list);
    assert_between(steadiness.new_jumps, 0, 20);
    steadiness_free(&steadiness);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(a_blinking_word_does_not_move_the_refresh_rate)
{
    const rig_t rig = test_rig("scope", "");
    refresh_t refresh = { 0 };
    const size_t slow = refresh_next(&refresh, &rig, 1050);
    for (int frame = 0; frame < 500; frame++) {
        assert_int_equal(refresh_next(&refresh, &rig, frame / 50 % 2 ? 1050 : 800), slow);
    }
    size_t count = slow;
    for (int frame = 0; frame < 200; frame++) {
        count = refresh_next(&refresh, &rig, 800);
    }
    assert_between(count, 800, 900);
    refresh_next(&refresh, &rig, 1050);
    assert_int_equal(refresh_next(&refresh, &rig, 300), 800);
}

TEST(time_to_spare_never_takes_the_refresh_below_30_hz)
{
    const rig_t rig = test_rig("laser-20k", "");
    for (size_t wanted = 400; wanted <= 800; wanted++) {
        const size_t count = refresh_next(&(refresh_t){ 0 }, &rig, wanted);
        assert_in_range(count, wanted, wanted <= 666 ? 666 : 800);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overloaded_rig_keeps_the_same_still_lines),
        cmocka_unit_test(the_order_of_the_list_does_not_change_what_is_dropped),
        cmocka_unit_test(an_explosion_leaves_the_other_jumps_alone),
        cmocka_unit_test(a_blinking_word_does_not_move_the_refresh_rate),
        cmocka_unit_test(time_to_spare_never_takes_the_refresh_below_30_hz),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
