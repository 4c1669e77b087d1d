#include "tests/support/test.h"

#include <stdio.h>

#include "tests/support/plotter.h"

// `hardware` may be NULL, for what the settings say.
static float error_of(const display_list_t *list, const char *profile, const char *settings,
                      const char *hardware)
{
    plotter_t plotter;
    plotter_open(&plotter, profile, settings);
    plotter_swap_hardware(&plotter, profile, hardware ? hardware : settings);
    const float error = plotter_score(&plotter, list).error;
    plotter_close(&plotter);
    return error;
}

TEST(planning_leaves_a_fraction_of_a_plain_traces_error)
{
    for (size_t i = 0; i <= SCENE_COUNT; i++) {
        display_list_t list = { 0 };
        if (i < SCENE_COUNT) {
            add_scene(&list, SCENE_NAMES[i]);
        } else {
            add_other_game(&list);
        }
        const float plain = error_of(&list, "scope", "refresh=50;corrections=no", NULL);
        assert_between(error_of(&list, "scope", "refresh=50", NULL), 0, fmin(0.22 * plain, 0.038));
        assert_between(error_of(&list, "scope-z", "refresh=50", NULL), 0, 0.003);
        display_list_free(&list);
    }
}

TEST(the_gain_holds_on_cards_with_other_filters_and_grows_with_the_rate)
{
    display_list_t list = { 0 };
    add_other_game(&list);
    const float matched = error_of(&list, "scope", "", NULL);
    assert_between(error_of(&list, "scope", "", "filter_edge=0.02"), 0, 1.1 * matched);
    assert_between(error_of(&list, "scope", "", "filter_edge=0.15"), 0, 1.1 * matched);
    assert_between(error_of(&list, "scope", "", "lowpass_hz=20000"), 0, 1.3 * matched);
    assert_between(error_of(&list, "scope", "rate=192000", NULL), 0, 0.35 * matched);
    display_list_free(&list);
}

TEST(a_known_low_pass_is_undone)
{
    display_list_t list = { 0 };
    add_other_game(&list);
    const float unknown = error_of(&list, "scope", "size=0.5", "size=0.5;lowpass_hz=8000");
    assert_between(error_of(&list, "scope", "size=0.5;lowpass_hz=8000", NULL), 0, 0.6 * unknown);
    display_list_free(&list);
}

// The sample at which a signal first rises through a level, with its fraction.
static float rise_of(const plan_t *plan, bool y, float level)
{
    for (size_t n = 100; n < plan->count; n++) {
        const point_t before = plan->samples[n - 1].at, now = plan->samples[n].at;
        const float from = y ? before.y : before.x, to = y ? now.y : now.x;
        if (from < level && to >= level) {
            return (float)n - (to - level) / (to - from);
        }
    }
    return NAN;
}

TEST(a_delay_sends_its_axis_later_by_any_fraction_of_a_sample)
{
    const float delays_us[] = { 7, -30, 500 };
    display_list_t list = { 0 };
    display_list_add_line(&list, (point_t){ -0.5f, -0.5f }, (point_t){ 0.5f, 0.5f }, WHITE_PEN);
    for (size_t i = 0; i < COUNT_OF(delays_us); i++) {
        char settings[64];
        snprintf(settings, sizeof settings, "reorder=no;x_delay_us=%g", delays_us[i]);
        plotter_t plotter;
        plotter_open(&plotter, "scope-z", settings);
        const plan_t *plan = plotter_plan(&plotter, &list);
        assert_near(rise_of(plan, false, 0) - rise_of(plan, true, 0), delays_us[i] * 0.048, 0.01);
        plotter_close(&plotter);
    }
    display_list_free(&list);
}

TEST(delays_make_up_for_skewed_hardware)
{
    static const char SKEW[] = "x_delay_us=31;y_delay_us=-12;z_delay_us=-70";
    display_list_t list = { 0 };
    add_other_game(&list);
    assert_between(error_of(&list, "scope-z", SKEW, NULL), 0, 0.003);
    assert_between(error_of(&list, "scope-z", "", SKEW), 0.05, 1);
    display_list_free(&list);
}

TEST(light_follows_length_and_brightness_and_a_dot_gets_its_due)
{
    const char *const profiles[] = { "scope", "scope-ac", "scope-z", "monitor" };
    const point_t a[] = { { -0.8f, 0.5f }, { 0.8f, 0.5f } }, b[] = { { -0.4f, 0 }, { 0.4f, 0 } };
    const point_t dot = { 0, -0.5f };
    display_list_t list = { 0 };
    display_list_add_stroke(&list, a, 2, false, WHITE_PEN);
    display_list_add_stroke(&list, b, 2, false, (pen_t){ .colour = { 0, 0, 0.4f } });
    display_list_add_line(&list, dot, dot, WHITE_PEN);
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        plotter_t plotter;
        plotter_open(&plotter, profiles[i], "rate=192000");
        // Only a coupling capacitor takes more than a frame or two to settle.
        plotter_show(&plotter, &list, plotter.planner.rig.scope.highpass_hz > 0 ? 8 : 3);
        const float unit = plotter_light_near(&plotter, a[0], a[1], 0.02f) / 1.6f;
        assert_near(plotter_light_near(&plotter, b[0], b[1], 0.02f) / unit, 0.8 * 0.4, 0.01);
        assert_near(plotter_light_near(&plotter, dot, dot, 0.02f) / unit, DOT_INK_LENGTH, 0.003);
        plotter_close(&plotter);
    }
    display_list_free(&list);
}

TEST(a_very_short_line_gets_at_least_half_of_a_dots_light)
{
    const char *const profiles[] = { "scope", "scope-z", "monitor", "laser" };
    const float lengths[] = { 0, 0.000002f, 0.0002f, 0.004f, 0.014f };
    display_list_t list = { 0 };
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        const point_t at = { 0.25f * (float)i - 0.5f, 0 };
        display_list_add_line(&list, at, (point_t){ at.x, lengths[i] }, WHITE_PEN);
    }
    add_polygon(&list, (point_t){ 0 }, 0.8f, 4, WHITE_PEN);
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        plotter_t plotter;
        plotter_open(&plotter, profiles[i], "size=1");
        plotter_show(&plotter, &list, 3);
        const float dot =
            plotter_light_near(&plotter, list.segments[0].from, list.segments[0].to, 0.03f);
        for (const segment_t *line = list.segments + 1; line < list.segments + COUNT_OF(lengths);
             line++) {
            assert_between(plotter_light_near(&plotter, line->from, line->to, 0.03f) / dot, 0.5,
                           1.1);
        }
        plotter_close(&plotter);
    }
    display_list_free(&list);
}

TEST(a_stub_at_the_edge_or_on_a_longer_line_is_not_brightened)
{
    plotter_t plotter;
    plotter_open(&plotter, "laser", "");
    display_list_t list = { 0 };
    display_list_add_line(&list, (point_t){ 0.999f, 0 }, (point_t){ 2, 0 }, WHITE_PEN);
    display_list_add_line(&list, (point_t){ 0, -0.5f }, (point_t){ 0, 0.5f }, WHITE_PEN);
    display_list_add_line(&list, (point_t){ 0, 0 }, (point_t){ 0.005f, 0 }, WHITE_PEN);
    plotter_plan(&plotter, &list);
    float ink = 0;
    for (size_t i = 1; i < plotter_route(&plotter)->count; i++) {
        ink += route_move_length(plotter_route(&plotter), i);
    }
    assert_near(ink, 1.006, 1e-4);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(a_scope_without_z_gets_white_samples)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope", "y_delay_us=5");
    display_list_t list = { 0 };
    add_scatter(&list, 1, 10, 0.1f, (pen_t){ .colour = { 0.3f, 0, 0 } });
    const plan_t *plan = plotter_plan(&plotter, &list);
    for (size_t n = 0; n < plan->count; n++) {
        assert_true(colour_equal(plan->samples[n].colour, colour_grey(1)));
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(the_monitor_has_exact_corners_and_no_retrace)
{
    plotter_t plotter;
    plotter_open(&plotter, "monitor", "");
    display_list_t list = { 0 };
    add_other_game(&list);
    const picture_score_t score = plotter_score(&plotter, &list);
    assert_true(score.stray < 1e-4f && score.error < 1e-4f);
    for (size_t i = 0; i < list.count; i++) {
        size_t n = 0;
        while (n < plotter.plan.count &&
               !point_equal(plotter.plan.samples[n].at, list.segments[i].to)) {
            n++;
        }
        assert_true(n < plotter.plan.count);
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(a_line_on_the_monitor_keeps_its_light_when_others_appear)
{
    const point_t line[] = { { -0.5f, 0.99f }, { 0.5f, 0.99f } };
    plotter_t plotter;
    plotter_open(&plotter, "monitor", "");
    display_list_t list = { 0 };
    display_list_add_stroke(&list, line, 2, false, WHITE_PEN);
    plotter_show(&plotter, &list, 2);
    const float alone = plotter_light_near(&plotter, line[0], line[1], 0.01f);
    add_scene(&list, "rocks-busy");
    plotter_show(&plotter, &list, 2);
    assert_near(plotter_light_near(&plotter, line[0], line[1], 0.01f) / alone, 1, 0.01);
    display_list_free(&list);
    plotter_close(&plotter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planning_leaves_a_fraction_of_a_plain_traces_error),
        cmocka_unit_test(the_gain_holds_on_cards_with_other_filters_and_grows_with_the_rate),
        cmocka_unit_test(a_known_low_pass_is_undone),
        cmocka_unit_test(a_delay_sends_its_axis_later_by_any_fraction_of_a_sample),
        cmocka_unit_test(delays_make_up_for_skewed_hardware),
        cmocka_unit_test(light_follows_length_and_brightness_and_a_dot_gets_its_due),
        cmocka_unit_test(a_scope_without_z_gets_white_samples),
        cmocka_unit_test(the_monitor_has_exact_corners_and_no_retrace),
        cmocka_unit_test(a_line_on_the_monitor_keeps_its_light_when_others_appear),
        cmocka_unit_test(a_very_short_line_gets_at_least_half_of_a_dots_light),
        cmocka_unit_test(a_stub_at_the_edge_or_on_a_longer_line_is_not_brightened),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
