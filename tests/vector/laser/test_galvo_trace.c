#include <string.h>

#include "core/game.h"
#include "tests/support/laser_checks.h"
#include "tests/support/projector.h"
#include "vector/laser/galvo_trace.h"

#define FULL "size=1;max_power=1;refresh=40"

static picture_score_t score_on(const char *profile, const char *settings,
                                const display_list_t *list, float pace)
{
    projector_t projector;
    projector_open(&projector, profile, settings);
    const picture_score_t score = projector_score(&projector, list, pace);
    assert_int_equal(guard_total(&projector.guard), 0);
    projector_close(&projector);
    return score;
}

TEST(the_sample_scenes_are_sharp_and_bright_and_pass_the_guard)
{
    display_list_t list = { 0 };
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        display_list_clear(&list);
        add_scene(&list, SCENE_NAMES[i]);
        const picture_score_t score = score_on("laser", FULL, &list, 1);
        assert_between(score.error, 0, 0.02);
        assert_between(score.light, 0.5, 1);
    }
    display_list_free(&list);
}

TEST(every_preset_draws_random_scenes_sharply)
{
    static const char *const PRESETS[] = { "laser-12k", "laser-20k", "laser", "laser-40k",
                                           "laserboy" };
    uint64_t seed = 11;
    display_list_t list = { 0 };
    for (size_t i = 0; i < COUNT_OF(PRESETS); i++) {
        random_scene(&seed, 8 + 3 * i, &list);
        assert_between(score_on(PRESETS[i], "", &list, 1).error, 0, 0.02);
    }
    display_list_free(&list);
}

TEST(scanners_15_percent_off_their_profile_stay_sharp)
{
    uint64_t seed = 2;
    display_list_t list = { 0 };
    random_scene(&seed, 12, &list);
    assert_between(score_on("laser", FULL, &list, 0.85f).error, 0, 0.03);
    assert_between(score_on("laser", FULL, &list, 1.15f).error, 0, 0.03);
    display_list_free(&list);
}

TEST(feed_forward_and_corrections_each_sharpen_the_picture)
{
    display_list_t list = { 0 };
    add_scene(&list, "rocks-early");
    const float full = score_on("laser", FULL, &list, 1).error;
    const float half = score_on("laser", FULL ";feed_forward=0.5", &list, 1).error;
    const float none = score_on("laser", FULL ";feed_forward=0", &list, 1).error;
    projector_t plain;
    projector_open(&plain, "laser", FULL ";corrections=no");
    assert_true(2 * full < half && 2 * half < none);
    assert_true(2 * none < projector_score(&plain, &list, 1).error);
    projector_close(&plain);
    display_list_free(&list);
}

TEST(delays_make_up_for_late_hardware)
{
    display_list_t list = { 0 };
    add_scene(&list, "rocks-early");
    // The model makes each signal as late as the profile says that it is.
    assert_between(score_on("laser", FULL ";colour_delay_us=150;x_delay_us=-45", &list, 1).error, 0,
                   0.003);
    assert_between(score_on("laser", FULL ";colour_delay_us=-200;y_delay_us=80", &list, 1).error, 0,
                   0.003);
    display_list_free(&list);
}

TEST(delays_of_a_part_of_a_sample_cost_no_sharpness)
{
    uint64_t seed = 8;
    display_list_t list = { 0 };
    add_scene(&list, "rocks-early");
    for (int round = 0; round < 6; round++) {
        rig_t rig = test_rig("laser", FULL ";" BRISK_PROJECTOR);
        rig.laser.colour_delay_us = random_between(&seed, -60, 60);
        rig.x.delay_us = random_between(&seed, -60, 60);
        rig.y.delay_us = random_between(&seed, -60, 60);
        projector_t projector;
        projector_open_rig(&projector, &rig);
        assert_between(projector_score(&projector, &list, 1).error, 0, 0.001);
        assert_int_equal(guard_total(&projector.guard), 0);
        projector_close(&projector);
    }
    display_list_free(&list);
}

TEST(a_projector_is_far_sharper_with_its_own_figures)
{
    const rig_t real = test_rig("laser", FULL ";" SLOW_PROJECTOR);
    display_list_t list = { 0 };
    add_scene(&list, "title");
    projector_t projector;
    projector_open(&projector, "laser", FULL);
    assert_between(projector_score_on(&projector, &list, &real).error, 0.3, 1);
    projector_close(&projector);
    assert_between(score_on("laser", FULL ";" SLOW_PROJECTOR, &list, 1).error, 0, 0.04);
    display_list_free(&list);
}

// Plans changing scenes, checks that the guard leaves them as they are. `list` keeps the last.
static void assert_plans_pass(projector_t *projector, uint64_t *seed, display_list_t *list)
{
    static const size_t FIGURES[] = { 40, 2, 20, 7 };
    const size_t most = rig_max_frame_samples(&projector->rig);
    beam_sample_t *samples = test_calloc(COUNT_OF(FIGURES) * most, sizeof *samples);
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(FIGURES); i++) {
        plan_t plan;
        random_scene(seed, FIGURES[i], list);
        assert_true(planner_plan(&projector->planner, list, &plan));
        memcpy(samples + count, plan.samples, plan.count * sizeof *samples);
        guard_apply(&projector->guard, &projector->rig, true, plan.samples, plan.count);
        for (size_t k = 0; k < plan.count; k++) {
            assert_true(point_equal(plan.samples[k].at, samples[count + k].at));
        }
        count += plan.count;
    }
    assert_int_equal(guard_total(&projector->guard), 0);
    assert_laser_limits(&projector->rig, samples, count);
    test_free(samples);
}

TEST(any_unlike_mirrors_get_sharp_pictures_within_their_limits)
{
    static const char *const RIGS[] = {
        "",           "size=1;y_delay_us=25",          "rate=20000",
        "rate=48000", "rate=96000;colour_delay_us=90", "rate=192000"
    };
    display_list_t list = { 0 };
    for (uint64_t round = 0; round < 2 * COUNT_OF(RIGS); round++) {
        uint64_t seed = round;
        rig_t rig = test_rig("laser", RIGS[round % COUNT_OF(RIGS)]);
        random_projector(&seed, &rig);
        projector_t projector;
        projector_open_rig(&projector, &rig);
        assert_plans_pass(&projector, &seed, &list);
        const picture_score_t score = projector_score(&projector, &list, 1);
        assert_between(score.error, 0, 0.01);
        assert_between(score.light, 0.5, 1);
        projector_close(&projector);
    }
    display_list_free(&list);
}

TEST(a_closed_loop_has_no_seam)
{
    enum { MOST_SECTORS = 512 };
    const float spot_width = 0.01f;
    // The small ring is done early in each frame, and waits in the dark for the next.
    static const float RADII[] = { 0.1f, 0.8f };
    for (size_t r = 0; r < COUNT_OF(RADII); r++) {
        display_list_t list = { 0 };
        projector_t projector;
        rig_model_t model;
        beam_path_t path;
        add_polygon(&list, (point_t){ 0, 0 }, RADII[r], 64, WHITE_PEN);
        projector_open(&projector, "laser", FULL);
        assert_true(rig_model_init(&model, &projector.rig));
        for (int frame = 0; frame < 3; frame++) {
            projector_draw(&projector, &list);
            assert_true(rig_model_run(&model, projector.plan.samples, projector.plan.count, &path));
        }
        const size_t sectors = (size_t)(2 * PI_F * RADII[r] / spot_width);
        float light[MOST_SECTORS] = { 0 }, total = 0;
        for (size_t i = 1; i < path.count; i++) {
            const beam_spot_t *spot = &path.spots[i];
            const float turns = 1 + atan2f(spot->at.y, spot->at.x) / (2 * PI_F);
            light[(size_t)(turns * (float)sectors) % sectors] += spot->colour.g;
            total += spot->colour.g;
        }
        for (size_t i = 0; i < sectors; i++) {
            assert_between(light[i] * (float)sectors / total, 0.75, 1.3);
        }
        rig_model_free(&model);
        projector_close(&projector);
        display_list_free(&list);
    }
}

TEST(a_border_on_the_edge_of_the_field_is_drawn)
{
    const point_t border[] = { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } };
    display_list_t list = { 0 };
    display_list_add_stroke(&list, border, 4, true, WHITE_PEN);
    display_list_add_line(&list, (point_t){ -1, 0 }, (point_t){ 1, 0.2f }, WHITE_PEN);
    assert_between(score_on("laser", FULL, &list, 1).error, 0, 0.003);
    display_list_free(&list);
}

TEST(colours_keep_their_hue_and_relative_brightness_under_the_cap)
{
    display_list_t list = { 0 };
    display_list_add_line(&list, (point_t){ -0.8f, 0.5f }, (point_t){ 0.8f, 0.5f },
                          (pen_t){ .colour = { 1, 0.5f, 0 } });
    display_list_add_line(&list, (point_t){ -0.8f, -0.5f }, (point_t){ 0.8f, -0.5f },
                          (pen_t){ .colour = { 0, 0, 0.25f } });
    projector_t projector;
    projector_open(&projector, "laser", "max_power=0.2");
    projector_draw(&projector, &list);
    colour_t sum = { 0 };
    float peak = 0;
    for (size_t i = 0; i < projector.plan.count; i++) {
        const colour_t colour = projector.plan.samples[i].colour;
        sum = (colour_t){ sum.r + colour.r, sum.g + colour.g, sum.b + colour.b };
        peak = fmaxf(peak, colour.r);
        assert_true(colour.r == 0 || colour.b == 0);
    }
    assert_near(peak, 0.2, 1e-6);
    assert_near(sum.g / sum.r, 0.5, 1e-4);
    assert_near(sum.b / sum.r, 0.25, 0.01);
    projector_close(&projector);
    display_list_free(&list);
}

TEST(any_number_of_samples_is_filled_and_ends_dark)
{
    route_point_t points[] = { { .at = { -1, -1 } },
                               { { 1, 1 }, { 1, 1, 1 }, .extra_ink = 0 },
                               { { 1, 1 }, { 1, 0, 0 }, .extra_ink = 0 },
                               { { NAN, 0 }, { 1, 1, 1 }, .extra_ink = 0 },
                               { .at = { 0, 0.5f } },
                               { { 1e-30f, 0.5f }, { 0, 9, NAN }, .extra_ink = 0 },
                               { { 3e38f, 0 }, { 0, 0, 1 }, .extra_ink = 0 } };
    static const char *const RIGS[] = { "", "colour_delay_us=300", SLOW_PROJECTOR,
                                        "corrections=no" };
    for (size_t r = 0; r < COUNT_OF(RIGS); r++) {
        const rig_t rig = test_rig("laser", RIGS[r]);
        galvo_tracer_t tracer = { 0 };
        for (size_t count = 1; count < 80; count++) {
            const route_t route = { points, count % (COUNT_OF(points) + 1), 0 };
            beam_sample_t samples[80];
            memset(samples, 0xff, sizeof samples);
            assert_true(galvo_trace(&tracer, &rig, &route, samples, count));
            for (size_t i = 0; i < count; i++) {
                assert_near(samples[i].at.x, 0, 1);
                assert_near(samples[i].at.y, 0, 1);
                assert_between(samples[i].colour.g, 0, route.count > 1 ? rig.laser.max_power : 0);
            }
            assert_false(colour_is_lit(samples[count - 1].colour));
            assert_true(isnan(samples[count].at.x));
        }
        galvo_tracer_free(&tracer);
    }
}

TEST(a_vital_picture_that_cannot_fit_is_drawn_sharply_in_turns)
{
    enum { FRAMES = 24, LENGTH = 750 };
    uint64_t seed = 4;
    display_list_t list = { 0 };
    random_scene(&seed, 90, &list);
    for (size_t i = 0; i < list.count; i++) {
        list.segments[i].pen.priority = PRIORITY_VITAL;
    }
    projector_t projector;
    projector_open(&projector, "laser", FULL);
    beam_sample_t *samples = test_calloc((size_t)FRAMES * LENGTH, sizeof *samples);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        projector_draw(&projector, &list);
        memcpy(samples + frame * LENGTH, projector.plan.samples, LENGTH * sizeof *samples);
    }
    rig_model_t model;
    beam_path_t path;
    picture_score_t score;
    assert_true(rig_model_init(&model, &projector.rig));
    assert_true(rig_model_run(&model, samples, FRAMES * LENGTH, &path));
    assert_true(picture_score(&list, &path, &score));
    assert_between(score.error, 0, 0.1);
    assert_int_equal(guard_total(&projector.guard), 0);
    rig_model_free(&model);
    test_free(samples);
    projector_close(&projector);
    display_list_free(&list);
}

TEST(the_guard_leaves_every_game_alone_at_30_hz_or_more)
{
    enum { FRAMES = 40, TICKS_BETWEEN = 50 };
    display_list_t list = { 0 };
    game_t *game = test_malloc(sizeof *game);
    for (size_t i = 0; i < RULE_SET_COUNT; i++) {
        projector_t projector;
        projector_open(&projector, "laser", "");
        game_start(game, (game_setup_t){ .rule_set = &RULE_SETS[i], .seed = i, .demo = true });
        for (int frame = 0; frame < FRAMES; frame++) {
            for (int tick = 0; tick < TICKS_BETWEEN; tick++) {
                game_tick(game, &(tick_input_t){ 0 });
            }
            display_list_clear(&list);
            game_draw(game, (art_t){ 0 }, &list);
            projector_draw(&projector, &list);
            assert_between(projector.plan.count, 1, 1000);
        }
        assert_int_equal(guard_total(&projector.guard), 0);
        projector_close(&projector);
    }
    test_free(game);
    display_list_free(&list);
}

TEST(a_shot_stays_visible_beside_one_small_ship)
{
    const point_t shot = { 0.7f, -0.4f };
    display_list_t list = { 0 };
    add_polygon(&list, (point_t){ 0, 0 }, 0.04f, 3, WHITE_PEN);
    display_list_add_line(&list, shot, shot, (pen_t){ .colour = { 1, 0, 0 } });
    assert_between(score_on("laser", "", &list, 1).error, 0, 0.01);
    display_list_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_scenes_are_sharp_and_bright_and_pass_the_guard),
        cmocka_unit_test(every_preset_draws_random_scenes_sharply),
        cmocka_unit_test(scanners_15_percent_off_their_profile_stay_sharp),
        cmocka_unit_test(feed_forward_and_corrections_each_sharpen_the_picture),
        cmocka_unit_test(delays_make_up_for_late_hardware),
        cmocka_unit_test(delays_of_a_part_of_a_sample_cost_no_sharpness),
        cmocka_unit_test(a_projector_is_far_sharper_with_its_own_figures),
        cmocka_unit_test(any_unlike_mirrors_get_sharp_pictures_within_their_limits),
        cmocka_unit_test(a_closed_loop_has_no_seam),
        cmocka_unit_test(a_border_on_the_edge_of_the_field_is_drawn),
        cmocka_unit_test(colours_keep_their_hue_and_relative_brightness_under_the_cap),
        cmocka_unit_test(any_number_of_samples_is_filled_and_ends_dark),
        cmocka_unit_test(a_vital_picture_that_cannot_fit_is_drawn_sharply_in_turns),
        cmocka_unit_test(the_guard_leaves_every_game_alone_at_30_hz_or_more),
        cmocka_unit_test(a_shot_stays_visible_beside_one_small_ship),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
