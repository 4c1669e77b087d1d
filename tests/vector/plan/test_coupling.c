#include "tests/support/test.h"

#include <stdio.h>

#include "core/game.h"
#include "tests/support/plotter.h"

static float peak_of(const plan_t *plan)
{
    float peak = 0;
    for (size_t n = 0; n < plan->count; n++) {
        peak = fmaxf(peak, fmaxf(fabsf(plan->samples[n].at.x), fabsf(plan->samples[n].at.y)));
    }
    return peak;
}

TEST(the_picture_is_clean_and_in_place_at_any_corner_frequency)
{
    const char *const settings[] = { "highpass_hz=0.5", "highpass_hz=5", "highpass_hz=12;size=0.4",
                                     "highpass_hz=20;size=0.4",
                                     "size=0.4;x_offset=0.1;flip_y=yes;swap_xy=yes" };
    display_list_t list = { 0 };
    add_scene(&list, "rocks-early");
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        plotter_t plotter;
        plotter_open(&plotter, "scope-ac", settings[i]);
        const picture_score_t score = plotter_score(&plotter, &list);
        assert_between(score.error, 0, 0.036);
        assert_between(score.light, 0.7, 1);
        assert_between(plotter_displacement(&plotter), 0, 0.002);
        plotter_close(&plotter);
    }
    display_list_free(&list);
}

static point_t mean_of(const plan_t *plan)
{
    point_t sum = { 0 };
    for (size_t n = 0; n < plan->count; n++) {
        sum = point_add(sum, plan->samples[n].at);
    }
    return point_scale(sum, 1 / (float)plan->count);
}

// A recording of it can then be looped.
TEST(a_still_pictures_signal_does_not_drift_while_it_is_polished)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope-ac", "highpass_hz=0.5;refresh=50");
    display_list_t list = { 0 };
    add_scene(&list, "rocks-early");
    plotter_plan(&plotter, &list);
    const point_t early = mean_of(plotter_plan(&plotter, &list));
    for (int frame = 0; frame < 30; frame++) {
        assert_between(point_distance(mean_of(plotter_plan(&plotter, &list)), early), 0, 0.001);
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(nothing_shifts_during_a_game)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope-ac", "");
    display_list_t list = { 0 };
    game_t game;
    game_start(&game, (game_setup_t){ rule_set_find("asteroids", NULL), .seed = 1, .demo = true });
    for (int frame = 0; frame < 75; frame++) {
        for (int tick = 0; tick < 12; tick++) {
            game_tick(&game, &(tick_input_t){ 0 });
        }
        display_list_clear(&list);
        game_draw(&game, (art_t){ 0 }, &list);
        plotter_show(&plotter, &list, 1);
        // The modelled capacitor takes a few frames to forget how it was switched on.
        assert_true(frame < 10 || plotter_displacement(&plotter) < 0.002f);
    }
    display_list_free(&list);
    plotter_close(&plotter);
}

TEST(no_picture_clips_or_drifts_however_lopsided)
{
    const float corners_hz[] = { 0.5f, 5, 20 }, sizes[] = { 0.5f, 1 };
    for (size_t i = 0; i < 2 * COUNT_OF(corners_hz) * COUNT_OF(sizes); i++) {
        char settings[96];
        snprintf(settings, sizeof settings, "rate=8000;highpass_hz=%g;size=%g;ac_mode=%s",
                 corners_hz[i / 4], sizes[i % 2], i / 2 % 2 ? "sag" : "centre");
        plotter_t plotter;
        plotter_open(&plotter, "scope-ac", settings);
        display_list_t list = { 0 };
        float earlier = 0;
        for (int frame = 0; frame < 300; frame++) {
            const float side = frame < 20 && frame % 2 ? -0.9f : 0.9f;
            display_list_clear(&list);
            add_polygon(&list, (point_t){ side, side }, 0.1f, 4, WHITE_PEN);
            add_polygon(&list, (point_t){ -side, 0 }, 0.02f, 4, WHITE_PEN);
            assert_between(peak_of(plotter_plan(&plotter, &list)), 0.1, 0.995);
            if (frame == 250) {
                earlier = peak_of(&plotter.plan);
            }
        }
        assert_near(peak_of(&plotter.plan), earlier, 0.02);
        display_list_free(&list);
        plotter_close(&plotter);
    }
}

// The largest share of the last frame's time in a spot outside the picture, 2% as wide as that.
static float hottest_spot_outside(const plotter_t *plotter)
{
    const float radius = 0.02f, picture_edge = 1.1f;
    const beam_path_t *path = &plotter->path;
    size_t most = 0;
    for (size_t i = 0; i < path->count; i += 8) {
        const point_t at = path->spots[i].at;
        if (fmaxf(fabsf(at.x), fabsf(at.y)) < picture_edge) {
            continue;
        }
        size_t near = 0;
        for (size_t j = 0; j < path->count; j++) {
            near += point_distance(at, path->spots[j].at) < radius;
        }
        most = near > most ? near : most;
    }
    return (float)most / (float)path->count;
}

TEST(the_time_off_the_screen_is_spread_out_wherever_the_picture_lies)
{
    const point_t hardest[] = { { 0.9f, 0.9f }, { -0.9f, 0.45f }, { 0, -0.9f }, { 0, 0 } };
    uint64_t seed = 1;
    for (size_t i = 0; i < 6; i++) {
        point_t centre;
        centre.x = random_between(&seed, -0.9f, 0.9f);
        centre.y = random_between(&seed, -0.9f, 0.9f);
        if (i < COUNT_OF(hardest)) {
            centre = hardest[i];
        }
        plotter_t plotter;
        plotter_open(&plotter, "scope-ac", "rate=44100;refresh=60");
        display_list_t list = { 0 };
        add_polygon(&list, centre, 0.1f, 3 + i % 4, WHITE_PEN);
        plotter_show(&plotter, &list, 12);
        assert_between(hottest_spot_outside(&plotter), 0.0005, 0.015);
        assert_between(plotter_displacement(&plotter), 0, 0.002);
        display_list_free(&list);
        plotter_close(&plotter);
    }
}

// Sag mode is asked for; or the size leaves no room off the screen.
TEST(correcting_only_the_sag_keeps_the_shape_and_all_the_light_but_centres_the_picture)
{
    const char *const settings[] = { "highpass_hz=12;ac_mode=sag", "highpass_hz=12;size=0.9" };
    display_list_t list = { 0 }, centred = { 0 };
    add_polygon(&list, (point_t){ 0.3f, -0.2f }, 0.5f, 5, WHITE_PEN);
    add_polygon(&centred, (point_t){ 0 }, 0.5f, 5, WHITE_PEN);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        plotter_t plotter;
        plotter_open(&plotter, "scope-ac", settings[i]);
        plotter_show(&plotter, &list, 20);
        picture_score_t score;
        assert_true(picture_score(&centred, &plotter.path, &score));
        assert_between(score.error, 0, 0.005);
        assert_between(score.light, 0.99, 1.001);
        plotter_close(&plotter);
    }
    display_list_free(&list);
    display_list_free(&centred);
}

TEST(a_plain_trace_leaves_the_sag_in)
{
    plotter_t plotter;
    plotter_open(&plotter, "scope-ac", "corrections=no");
    display_list_t list = { 0 };
    add_scene(&list, "rocks-early");
    assert_between(plotter_score(&plotter, &list).error, 0.5, 1);
    display_list_free(&list);
    plotter_close(&plotter);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_is_clean_and_in_place_at_any_corner_frequency),
        cmocka_unit_test(a_still_pictures_signal_does_not_drift_while_it_is_polished),
        cmocka_unit_test(nothing_shifts_during_a_game),
        cmocka_unit_test(no_picture_clips_or_drifts_however_lopsided),
        cmocka_unit_test(the_time_off_the_screen_is_spread_out_wherever_the_picture_lies),
        cmocka_unit_test(
            correcting_only_the_sag_keeps_the_shape_and_all_the_light_but_centres_the_picture),
        cmocka_unit_test(a_plain_trace_leaves_the_sag_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
