// Each rig is photographed by another seeded camera, and is not quite the model that is fitted.
#include "tests/support/field_test.h"
#include "tests/support/plotter.h"
#include "tests/support/test.h"

static measurement_t measure(const real_rig_t *real, const rig_t *rig, uint64_t seed)
{
    const measurement_t measurement =
        measure_snapshot(photograph_pattern(real, rig, random_camera(&seed)), rig);
    assert_int_equal(measurement.inspection.verdict, PHOTO_GOOD);
    return measurement;
}

// By how many times the measurement lowers the error of a busy picture.
static float gain_from(const real_rig_t *real, const rig_t *rig, const measurement_t *measurement)
{
    rig_t measured = *rig;
    response_apply(&measurement->response, &measured);
    display_list_t list = { 0 };
    add_scene(&list, "rocks-early");
    const float before = error_on_real_rig(real, rig, &list);
    const float after = error_on_real_rig(real, &measured, &list);
    display_list_free(&list);
    return before / after;
}

TEST(slow_unlike_mirrors_are_measured_with_their_limits)
{
    const real_rig_t *real = real_rig_named("slow");
    const rig_t rig = test_rig("laser", "");
    const measurement_t found = measure(real, &rig, 1);
    const real_mirror_t *x = &real->projector.x, *y = &real->projector.y;
    assert_near(found.response.x.natural_hz / x->natural_hz, 1, 0.12);
    assert_near(found.response.y.natural_hz / y->natural_hz, 1, 0.12);
    assert_near(found.response.x.damping, x->damping, 0.08);
    assert_true(found.seen_x.speed && found.seen_y.speed);
    assert_near(found.response.x.max_speed_per_s / x->speed_per_s, 1, 0.15);
    assert_near(found.response.y.max_accel_per_s2 / y->accel_per_s2, 1, 0.2);
    assert_between(gain_from(real, &rig, &found), 15, INFINITY);
}

TEST(scanners_of_half_the_pace_are_measured)
{
    const real_rig_t *real = real_rig_named("half-speed");
    const rig_t rig = test_rig("laser", "");
    const measurement_t found = measure(real, &rig, 2);
    assert_between(gain_from(real, &rig, &found), 10, INFINITY);
}

TEST(no_limit_is_raised_for_scanners_that_beat_their_profile)
{
    const real_rig_t *real = real_rig_named("underdamped");
    const rig_t rig = test_rig("laser-20k", "y_scanner_speed=2000");
    const measurement_t found = measure(real, &rig, 3);
    assert_between(found.response.x.natural_hz, 2300, 2900);
    assert_true(found.response.x.max_speed_per_s == rig.laser.scanner_x.max_speed_per_s);
    assert_true(found.response.y.max_speed_per_s == 2000);
    assert_true(found.response.y.max_accel_per_s2 == rig.laser.scanner_y.max_accel_per_s2);
}

TEST(a_photograph_says_itself_how_its_pattern_was_drawn)
{
    const real_rig_t *real = real_rig_named("good");
    const rig_t drew = test_rig("laser", "size=0.4;scanner_hz=1800"), rig = test_rig("laser", "");
    const measurement_t found =
        measure_snapshot(photograph_pattern(real, &drew, (camera_t){ .noise = 0.01f }), &rig);
    assert_int_equal(found.inspection.verdict, PHOTO_GOOD);
    assert_near(found.response.x.natural_hz / real->projector.x.natural_hz, 1, 0.12);
}

TEST(each_kind_of_filter_is_told_apart_and_planned_for)
{
    static const struct {
        const char *name;
        filter_kind_t filter;
        float least_gain;
    } CARDS[] = { { "linear-slow", FILTER_LINEAR, 1 },
                  { "minimum-sharp", FILTER_MINIMUM, 2 },
                  { "apodising", FILTER_LINEAR, 1.1f },
                  { "no-filter", FILTER_NONE, 2 } };
    const rig_t rig = test_rig("scope", "");
    for (size_t i = 0; i < COUNT_OF(CARDS); i++) {
        const real_rig_t *real = real_rig_named(CARDS[i].name);
        const measurement_t found = measure(real, &rig, 10 + i);
        assert_int_equal(found.response.filter, CARDS[i].filter);
        assert_true(found.response.highpass_hz == 0 && found.response.skew_us == 0);
        assert_between(gain_from(real, &rig, &found), CARDS[i].least_gain, INFINITY);
    }
}

TEST(coupling_skew_and_a_late_z_are_measured_together)
{
    real_rig_t real = *real_rig_named("late-z");
    real.card.highpass_hz = 12;
    const rig_t rig = test_rig("scope-z", "");
    const measurement_t found = measure(&real, &rig, 20);
    assert_near(found.response.highpass_hz, 12, 0.3);
    assert_near(found.response.skew_us, real.card.y_delay_us, 0.5);
    assert_near(found.response.light_lag_us, real.card.z_delay_us - real.card.y_delay_us / 2, 2.5);
}

TEST(a_camera_that_drifts_is_not_taken_for_ac_coupling)
{
    const rig_t rig = test_rig("scope", "rate=192000");
    const camera_t camera = {
        .repeats = 1.05f, .start_share = 0.3f, .shake_px = { 3, 2.5f }, .noise = 0.01f
    };
    const measurement_t found =
        measure_snapshot(photograph_pattern(real_rig_named("minimum-sharp"), &rig, camera), &rig);
    assert_int_equal(found.inspection.verdict, PHOTO_GOOD);
    assert_true(found.response.highpass_hz == 0);
}

TEST(a_card_with_no_low_pass_is_given_none)
{
    real_rig_t real = *real_rig_named("linear-sharp");
    real.card.lowpass_hz = 1e7;
    const rig_t rig = test_rig("scope", "");
    assert_true(measure(&real, &rig, 21).response.lowpass_us == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_unlike_mirrors_are_measured_with_their_limits),
        cmocka_unit_test(scanners_of_half_the_pace_are_measured),
        cmocka_unit_test(no_limit_is_raised_for_scanners_that_beat_their_profile),
        cmocka_unit_test(a_photograph_says_itself_how_its_pattern_was_drawn),
        cmocka_unit_test(each_kind_of_filter_is_told_apart_and_planned_for),
        cmocka_unit_test(coupling_skew_and_a_late_z_are_measured_together),
        cmocka_unit_test(a_camera_that_drifts_is_not_taken_for_ac_coupling),
        cmocka_unit_test(a_card_with_no_low_pass_is_given_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
