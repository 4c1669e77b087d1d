// A wrong profile is worse than none, so each of these has to be refused, and for the right reason.
#include <stdlib.h>

#include "tests/support/field_test.h"
#include "tests/support/plotter.h"
#include "tests/support/test.h"

static photo_verdict_t verdict_on(const real_rig_t *real, const char *profile, camera_t camera)
{
    const rig_t drew = test_rig(real->profile, ""), rig = test_rig(profile, "");
    camera.noise = 0.01f;
    return measure_snapshot(photograph_pattern(real, &drew, camera), &rig).inspection.verdict;
}

static photo_verdict_t verdict_on_card(camera_t camera)
{
    return verdict_on(real_rig_named("minimum-slow"), "scope", camera);
}

TEST(a_cropped_pattern)
{
    assert_int_equal(verdict_on_card((camera_t){ .move_px = { 0, 420 } }), PHOTO_RINGS_MISSING);
    assert_int_equal(verdict_on_card((camera_t){ .move_px = { 0, 138 } }), PHOTO_CROPPED);
}

TEST(a_shaken_camera)
{
    assert_int_equal(verdict_on_card((camera_t){ .shake_px = { 10, 6 } }), PHOTO_SHAKEN);
    const camera_t bumped = { .shake_px = { -18, 25 }, .double_image = true, .repeats = 4 };
    assert_int_equal(verdict_on(real_rig_named("good"), "laser", bumped), PHOTO_SHAKEN);
}

TEST(a_short_exposure)
{
    assert_int_equal(verdict_on_card((camera_t){ .repeats = 0.3f }), PHOTO_RINGS_MISSING);
    assert_int_equal(verdict_on(real_rig_named("good"), "laser", (camera_t){ .repeats = 0.8f }),
                     PHOTO_PARTS_MISSING);
}

TEST(an_exposure_that_is_nearly_long_enough)
{
    const camera_t camera = { .repeats = 0.97f, .start_share = 0.31f };
    assert_int_equal(verdict_on_card(camera), PHOTO_GAP);
}

// Otherwise such a card, which leaves no dots, would fit any picture.
TEST(a_slow_card_with_no_filter_needs_its_lines_to_show)
{
    const rig_t rig = test_rig("scope", "");
    const response_t response = { .filter = FILTER_NONE, .lowpass_us = 9 };
    const probe_choice_t steps = { PART_BIT(PART_STEPS), 0 };
    measuring_pattern_t pattern = { 0 };
    pattern_path_t path = { 0 };
    probes_t probes = { 0 };
    assert_true(measuring_pattern_draw(&pattern, &(pattern_spec_t){ 0 }, &rig));
    assert_true(pattern_path_run(&path, &pattern, &rig, &response));
    assert_true(probes_place(&probes, &pattern, &path, &(warp_t){ 0 }, steps));
    probes_add_dots(&probes, &pattern, &path, &(warp_t){ 0 }, steps);
    size_t needed = 0;
    for (size_t i = 0; i < probes.count; i++) {
        needed += probe_needs_line(&probes.items[i]);
    }
    assert_true(4 * needed > probes.count);
    probes_free(&probes);
    pattern_path_free(&path);
    measuring_pattern_free(&pattern);
}

TEST(a_pattern_that_is_far_away_or_out_of_focus)
{
    assert_int_equal(verdict_on_card((camera_t){ .scale_px = 110, .spot_sigma_px = 0.7f }),
                     PHOTO_TOO_SMALL);
    assert_int_equal(verdict_on_card((camera_t){ .spot_sigma_px = 9 }), PHOTO_BLURRED);
}

TEST(the_pattern_of_another_rate_or_kind)
{
    assert_int_equal(verdict_on(real_rig_named("good-20k"), "laser", (camera_t){ 0 }),
                     PHOTO_OTHER_CODE);
    assert_int_not_equal(verdict_on(real_rig_named("good"), "scope-z", (camera_t){ 0 }),
                         PHOTO_GOOD);
}

TEST(a_z_input_that_is_not_connected)
{
    real_rig_t real = *real_rig_named("late-z");
    real.card.has_z = false;
    assert_int_equal(verdict_on(&real, "scope-z", (camera_t){ 0 }), PHOTO_NO_DASHES);
}

TEST(a_mirror_that_the_model_cannot_describe)
{
    real_rig_t real = *real_rig_named("good");
    real.projector.y.shaft_hz = 1500;
    real.projector.y.shaft_share = 0.3;
    assert_int_not_equal(verdict_on(&real, "laser", (camera_t){ 0 }), PHOTO_GOOD);
}

TEST(a_drawing_with_rings_at_its_corners)
{
    display_list_t list = { 0 };
    add_scene(&list, "rocks-busy");
    for (size_t i = 0; i < RING_COUNT; i++) {
        add_polygon(&list, point_scale(SQUARE_CORNERS[i], RING_PLACE), RING_RADIUS, 32, WHITE_PEN);
    }
    plotter_t plotter;
    plotter_open(&plotter, "scope-z", "");
    plotter_show(&plotter, &list, 2);
    const rig_t rig = test_rig("scope", "");
    const measurement_t found =
        measure_snapshot(camera_shoot(&(camera_t){ .noise = 0.01f }, &plotter.path), &rig);
    assert_int_not_equal(found.inspection.verdict, PHOTO_GOOD);
    plotter_close(&plotter);
    display_list_free(&list);
}

TEST(noise_and_plain_pictures_of_any_shape)
{
    static const int SIZES[][2] = { { 1, 1 }, { 3000, 2 }, { 71, 900 }, { 75, 75 }, { 300, 200 } };
    const rig_t rig = test_rig("scope", "");
    uint64_t seed = 7;
    for (size_t i = 0; i < 2 * COUNT_OF(SIZES); i++) {
        const snapshot_t snapshot = snapshot_make(SIZES[i / 2][0], SIZES[i / 2][1]);
        for (int byte = 0; byte < 3 * snapshot.width_px * snapshot.height_px; byte++) {
            snapshot.rgb[byte] = (uint8_t)random_between(&seed, i % 2 ? 0 : 255, 255);
        }
        assert_int_not_equal(measure_snapshot(snapshot, &rig).inspection.verdict, PHOTO_GOOD);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cropped_pattern),
        cmocka_unit_test(a_shaken_camera),
        cmocka_unit_test(a_short_exposure),
        cmocka_unit_test(an_exposure_that_is_nearly_long_enough),
        cmocka_unit_test(a_slow_card_with_no_filter_needs_its_lines_to_show),
        cmocka_unit_test(a_pattern_that_is_far_away_or_out_of_focus),
        cmocka_unit_test(the_pattern_of_another_rate_or_kind),
        cmocka_unit_test(a_z_input_that_is_not_connected),
        cmocka_unit_test(a_mirror_that_the_model_cannot_describe),
        cmocka_unit_test(a_drawing_with_rings_at_its_corners),
        cmocka_unit_test(noise_and_plain_pictures_of_any_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
