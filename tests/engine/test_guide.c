#include "tests/support/sandbox.h"

#include <string.h>

#include "engine/calibrate/steps.h"
#include "engine/profile/profile.h"
#include "engine/profile/saved.h"
#include "engine/profile/values.h"
#include "tests/support/guided.h"
#include "tests/support/projector.h"

// Returns the rig that the last picture was drawn for.
static rig_t calibrate(const char *profile, const char *first_step, const char *presses)
{
    guided_t guided;
    guided_open(&guided, test_rig(profile, ""), first_step);
    guided_press(&guided, presses);
    const rig_t drawn = *guided_rig(&guided);
    guided_close(&guided);
    return drawn;
}

TEST(the_keys_lead_to_a_saved_default_profile)
{
    calibrate("scope", NULL, "rnunddnnuuuuunlnblnnrrrnnnn");
    const rig_t rig = test_rig(profile_default_name(RIG_SCOPE), "");
    assert_true(rig.swap_xy && rig.flip_y && !rig.flip_x);
    assert_near(rig.scope.highpass_hz, 0.5, 1e-6);
    assert_near(rig.size, 0.5, 1e-6);
    assert_near(rig.x.offset, -0.01, 1e-6);
    assert_near(rig.x.delay_us, 3, 1e-6);
    assert_true(rig.reorder);
}

TEST(quitting_early_saves_nothing)
{
    rig_t rig = calibrate("laser", "top-left", "rrd");
    problem_t problem;
    assert_near(rig.laser.keystone[0].x, -0.99, 1e-6);
    assert_near(rig.laser.keystone[0].y, 0.995, 1e-6);
    assert_false(profile_load(&rig, "mine", &problem));
}

TEST(every_knob_is_a_key_and_stays_in_its_range)
{
    const char *const profiles[] = { "scope-z", "laser" };
    for (size_t p = 0; p < COUNT_OF(profiles); p++) {
        rig_t rig = test_rig(profiles[p], "");
        for (const guide_step_t *step = step_beside(NULL, &rig, true); step;
             step = step_beside(step, &rig, true)) {
            if (step->kind != STEP_ADJUST) {
                continue;
            }
            const adjustment_t *adjustment = step->across.key ? &step->across : &step->upright;
            assert_true(!step->upright.key || profile_key_find(step->upright.key));
            const profile_key_t *key = profile_key_find(adjustment->key);
            assert_non_null(key);
            for (int i = 0; i < 2000; i++) {
                adjustment_apply(adjustment, &rig, true);
            }
            if (key->type == KEY_NUMBER) {
                assert_near(*(float *)((char *)&rig + key->offset), key->high, 1e-4);
            }
        }
    }
}

TEST(an_axis_has_its_own_step_and_the_released_steps_move_both)
{
    const rig_t rig = calibrate("laser", "scanners", "rnllnunlnnd");
    assert_near(rig.laser.scanner_x.natural_hz, 2475, 1e-3);
    assert_near(rig.laser.scanner_y.natural_hz, 2525, 1e-3);
    assert_near(rig.laser.scanner_x.damping, 0.7, 1e-6);
    assert_near(rig.laser.scanner_y.damping, 0.71, 1e-6);
    assert_near(rig.laser.scanner_x.max_speed_per_s, 3950, 1e-3);
    assert_near(rig.laser.scanner_y.max_speed_per_s, 3950, 1e-3);
    assert_near(rig.laser.scanner_y.max_accel_per_s2, 3.45e7, 1);
}

TEST(a_choice_goes_round_both_ways)
{
    assert_int_equal(calibrate("scope", "filter", "r").scope.filter, FILTER_MINIMUM);
    assert_int_equal(calibrate("scope", "filter", "l").scope.filter, FILTER_NONE);
    assert_int_equal(calibrate("scope", "filter", "rrr").scope.filter, FILTER_LINEAR);
}

static void assert_describes(const rig_t *rig, adjustment_t adjustment, const char *expected)
{
    char text[48];
    adjustment_describe(&adjustment, rig, text, sizeof text);
    assert_string_equal(text, expected);
}

TEST(a_value_comes_with_the_name_of_its_setting)
{
    const rig_t rig = test_rig("laser", "y_scanner_hz=2300");
    assert_describes(&rig, step_beside(NULL, &rig, true)->across, "SWAP AXES: OFF");
    assert_describes(&rig, (adjustment_t){ .key = "scanner_hz", "HZ" }, "HZ: 2500/2300");
    assert_describes(&rig, (adjustment_t){ .key = "scanner_accel", "ACCEL" }, "ACCEL: 35M");
}

// Goes through every step, and checks that none says any of the words.
static void assert_never_says(const char *profile, const char *const *words, size_t count)
{
    guided_t guided;
    guided_open(&guided, test_rig(profile, ""), NULL);
    while (!strstr(guided.said, "Enter saves")) {
        for (size_t i = 0; i < count; i++) {
            assert_null(strstr(guided.said, words[i]));
        }
        guided_press(&guided, "n");
    }
    guided_close(&guided);
}

TEST(the_advice_speaks_only_of_the_rig_at_hand)
{
    const char *const of_scopes[] = { "volts", "jack", "scope", "screen" };
    const char *const of_lasers[] = { "wall", "mirror", "laser", "zone" };
    assert_never_says("laser", of_scopes, COUNT_OF(of_scopes));
    assert_never_says("scope-z", of_lasers, COUNT_OF(of_lasers));
}

TEST(slow_scanners_draw_every_prompt_whole)
{
    guided_t guided;
    projector_t projector;
    guided_open(&guided, test_rig("laser-20k", ""), NULL);
    projector_open(&projector, "laser-20k", "");
    for (; !strstr(guided.said, "Enter saves"); guided_press(&guided, "n")) {
        planner_adjust(&projector.planner, guided_rig(&guided));
        projector_draw(&projector, &guided.picture.list);
        if (projector.plan.dropped_segments > 0) {
            fail_msg("lines are dropped at %s", guided.said);
        }
    }
    projector_close(&projector);
    guided_close(&guided);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(the_keys_lead_to_a_saved_default_profile),
        SANDBOX_TEST(quitting_early_saves_nothing),
        cmocka_unit_test(every_knob_is_a_key_and_stays_in_its_range),
        SANDBOX_TEST(an_axis_has_its_own_step_and_the_released_steps_move_both),
        SANDBOX_TEST(a_choice_goes_round_both_ways),
        cmocka_unit_test(a_value_comes_with_the_name_of_its_setting),
        SANDBOX_TEST(the_advice_speaks_only_of_the_rig_at_hand),
        SANDBOX_TEST(slow_scanners_draw_every_prompt_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
