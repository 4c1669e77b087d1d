#include "tests/support/test.h"

#include <stdlib.h>

#include "tests/support/plotter.h"
#include "vector/plan/refresh.h"

static void assert_playable(const plotter_t *plotter)
{
    const plan_t *plan = &plotter->plan;
    assert_between(plan->count, 1, rig_max_frame_samples(&plotter->planner.rig));
    assert_true(isfinite(plan->load));
    for (size_t n = 0; n < plan->count; n++) {
        const beam_sample_t *sample = &plan->samples[n];
        assert_true(fabsf(sample->at.x) <= 1 && fabsf(sample->at.y) <= 1);
        assert_between(colour_brightness(sample->colour), 0, 1);
    }
}

TEST(a_fixed_refresh_starts_each_frame_on_its_exact_sample)
{
    const struct {
        const char *settings;
        uint64_t samples, frames; // in the same time
    } cases[] = { { "rate=44100;refresh=59.94", 4410000, 5994 },
                  { "rate=48000;refresh=70", 48000, 70 },
                  { "rate=8000;refresh=240", 8000, 240 } };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const rig_t rig = test_rig("scope", cases[i].settings);
        refresh_t refresh = { 0 };
        uint64_t start = 0;
        for (uint64_t frame = 1; frame <= 10 * cases[i].frames; frame++) {
            start += refresh_next(&refresh, &rig, frame % 3000);
            assert_true(start == frame * cases[i].samples / cases[i].frames);
        }
        // It is back where it began, so it is as exact for ever.
        assert_int_equal(refresh.owed, 0);
    }
}

TEST(the_refresh_slows_within_its_range_as_the_picture_fills)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope", "refresh_min=40;refresh_max=60");
    display_list_t list = { 0 };
    size_t last = 0, lengths = 0;
    for (uint64_t round = 0; round < 40; round++) {
        add_scatter(&list, round, 5, 0.05f, WHITE_PEN);
        const plan_t *plan = plotter_plan(&plotter, &list);
        assert_between(plan->count, round == 0 ? 800 : last, round == 0 ? 800 : 1200);
        assert_int_equal(plan->dropped_segments, 0);
        lengths += plan->count != last;
        last = plan->count;
    }
    assert_int_equal(last, 1200);
    assert_between(lengths, 3, 8);
    list.count = 5;
    assert_int_equal(plotter_plan(&plotter, &list)->count, 800);
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(the_refresh_holds_through_small_changes)
{
    const rig_t rig = test_rig("scope", "refresh_min=40;refresh_max=60");
    refresh_t refresh = { 0 };
    const size_t count = refresh_next(&refresh, &rig, 1000);
    for (size_t wanted = 950; wanted < 1050; wanted += 7) {
        assert_int_equal(refresh_next(&refresh, &rig, wanted), count);
    }
}

TEST(any_list_gives_playable_samples_on_any_rig)
{
    const char *const rigs[][2] = {
        { "scope", "rate=22050" },
        { "scope", "rate=8000;refresh=240" },
        { "scope", "corrections=no;size=1;x_gain=2" },
        { "scope-no-filter", "rate=8000;refresh=70;lowpass_hz=1" },
        { "scope-ac", "rate=8000;refresh=70;filter=minimum;filter_edge=0.01;filter_cutoff=0.35" },
        { "scope-ac", "highpass_hz=20;rate=8000;refresh=5" },
        { "scope-ac", "rate=8000;refresh=240;lowpass_hz=1" },
        { "scope-z", "x_delay_us=-500;z_delay_us=500;highpass_hz=3;filter=minimum" },
        { "monitor", "rate=8000" },
        { "laser", "rate=12000" },
    };
    const float odd[] = { NAN, INFINITY, -1e30f, 1e-30f, 0, 1, -1, 2, 1e-5f };
    uint64_t seed = 1;
    for (size_t r = 0; r < COUNT_OF(rigs); r++) {
        plotter_t plotter;
        plotter_open(&plotter, rigs[r][0], rigs[r][1]);
        display_list_t list = { 0 };
        for (int frame = 0; frame < 60; frame++) {
            display_list_clear(&list);
            for (int i = 0; i < frame % 4 * (frame % 7); i++) {
                float v[5];
                for (size_t k = 0; k < COUNT_OF(v); k++) {
                    const size_t pick = (size_t)random_between(&seed, 0, 12);
                    v[k] = pick < COUNT_OF(odd) ? odd[pick] : random_between(&seed, -1, 1);
                }
                const pen_t pen = { .colour = colour_grey(v[4]), .priority = (int16_t)(i % 3 - 1) };
                display_list_add_line(&list, (point_t){ v[0], v[1] }, (point_t){ v[2], v[3] }, pen);
            }
            plotter_plan(&plotter, &list);
            assert_playable(&plotter);
        }
        for (heap_t heap = 0; heap < HEAP_KINDS; heap++) {
            display_list_clear(&list);
            add_heap(&list, heap, 2000);
            assert_true(plotter_plan(&plotter, &list)->dropped_segments < list.count);
            assert_playable(&plotter);
        }
        // No poison is left behind.
        display_list_clear(&list);
        add_polygon(&list, (point_t){ 0 }, 0.5f, 4, WHITE_PEN);
        const plan_t *plan = plotter_plan(&plotter, &list);
        assert_false(point_equal(plan->samples[0].at, plan->samples[plan->count / 10].at));
        display_list_free(&list);
        plotter_close(&plotter);
    }
}

TEST(what_is_black_or_off_the_screen_changes_nothing)
{
    plotter_t clean, cluttered;
    plotter_open(&clean, "scope", "");
    plotter_open(&cluttered, "scope", "");
    display_list_t list = { 0 };
    add_scene(&list, "duel");
    plotter_plan(&clean, &list);
    display_list_add_line(&list, (point_t){ 0 }, (point_t){ 0.5f, 0 }, (pen_t){ 0 });
    display_list_add_line(&list, (point_t){ 1, 0 }, (point_t){ 2, 0 }, WHITE_PEN);
    display_list_add_line(&list, (point_t){ 0, NAN }, (point_t){ 0, 0 }, WHITE_PEN);
    assert_int_equal(plotter_plan(&cluttered, &list)->count, clean.plan.count);
    assert_memory_equal(cluttered.plan.samples, clean.plan.samples,
                        clean.plan.count * sizeof(beam_sample_t));
    display_list_free(&list);
    plotter_close(&clean);
    plotter_close(&cluttered);
}

TEST(a_frame_of_a_moving_picture_joins_the_last_and_itself)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope", "refresh=50");
    display_list_t list = { 0 };
    add_scene(&list, "curves");
    const float still = plotter_score_after(&plotter, &list, 2).error;
    const transform_t turn = transform_make((point_t){ 0 }, 0.999f, 0.004f);
    for (int frame = 0; frame < 5; frame++) {
        display_list_transform(&list, 0, &turn, colour_grey(1));
        plotter_show(&plotter, &list, 1);
    }
    for (int repeat = 0; repeat < 2; repeat++) {
        picture_score_t score;
        assert_true(picture_score(&list, &plotter.path, &score));
        assert_between(score.error, 0, 1.15 * still);
        const plan_t *plan = &plotter.plan;
        assert_true(rig_model_run(&plotter.model, plan->samples, plan->count, &plotter.path));
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(an_empty_picture_or_a_lone_dot_does_not_park_the_beam)
{
    const char *const profiles[] = { "scope", "scope-ac", "scope-z" };
    const point_t dot = { 0.2f, 0.1f };
    for (size_t i = 0; i < COUNT_OF(profiles); i++) {
        plotter_t plotter;
        plotter_open(&plotter, profiles[i], "");
        display_list_t list = { 0 };
        plotter_show(&plotter, &list, 4);
        assert_true(plotter_light_near(&plotter, dot, dot, 0.8f) == 0);
        const beam_sample_t *samples = plotter.plan.samples;
        assert_true(point_distance(samples[200].at, samples[600].at) > 0.5f);
        display_list_add_line(&list, dot, dot, WHITE_PEN);
        plotter_show(&plotter, &list, 4);
        const float light = plotter_light_near(&plotter, dot, dot, 0.02f);
        assert_between(light / (float)plotter.plan.count, 0.01, 0.11);
        display_list_free(&list);
        plotter_close(&plotter);
    }
}

TEST(new_settings_reach_a_still_picture)
{
    plotter_t plotter;
    plotter_open(&plotter, "monitor", "");
    display_list_t list = { 0 };
    display_list_add_line(&list, (point_t){ 0.5f, 0.25f }, (point_t){ 0, 0 }, WHITE_PEN);
    plotter_show(&plotter, &list, 5);
    const rig_t turned = test_rig("monitor", "size=0.5;flip_x=yes;swap_xy=yes");
    planner_adjust(&plotter.planner, &turned);
    const point_t start = plotter_plan(&plotter, &list)->samples[0].at;
    assert_true(start.x == 0.125f && start.y == -0.25f);
    display_list_free(&list);
    plotter_close(&plotter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixed_refresh_starts_each_frame_on_its_exact_sample),
        cmocka_unit_test(the_refresh_slows_within_its_range_as_the_picture_fills),
        cmocka_unit_test(the_refresh_holds_through_small_changes),
        cmocka_unit_test(any_list_gives_playable_samples_on_any_rig),
        cmocka_unit_test(what_is_black_or_off_the_screen_changes_nothing),
        cmocka_unit_test(a_frame_of_a_moving_picture_joins_the_last_and_itself),
        cmocka_unit_test(an_empty_picture_or_a_lone_dot_does_not_park_the_beam),
        cmocka_unit_test(new_settings_reach_a_still_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
