#include <stdlib.h>
#include <string.h>

#include "tests/support/projector.h"
#include "tests/support/real_rig.h"
#include "vector/laser/keep_out.h"
#include "vector/laser/wall.h"
#include "vector/measure/pattern_placing.h"

static const char *const LASERS[] = { "laser", "laser-12k", "laser-20k", "laser-40k", "laserboy" };

static measuring_pattern_t place(const rig_t *rig)
{
    measuring_pattern_t pattern = { 0 };
    problem_t problem;
    if (!measuring_pattern_place(&pattern, rig, &problem)) {
        fail_msg("%s", problem.text);
    }
    return pattern;
}

// It is sent a repeat at a time, from a new guard.
static void assert_passes_guard(const measuring_pattern_t *pattern, const rig_t *rig)
{
    beam_sample_t *sent = calloc(pattern->count, sizeof *sent);
    assert_non_null(sent);
    guard_t guard = { 0 };
    for (int repeat = 0; repeat < 5; repeat++) {
        memcpy(sent, pattern->samples, pattern->count * sizeof *sent);
        guard_apply(&guard, rig, true, sent, pattern->count);
    }
    assert_int_equal(guard_total(&guard), 0);
    for (size_t i = 0; i < pattern->count; i++) {
        assert_true(point_equal(sent[i].at, pattern->samples[i].at));
    }
    assert_true(beam_has_light(sent, pattern->count));
    free(sent);
}

TEST(every_shipped_laser_has_a_short_pattern_that_passes_the_guard)
{
    for (size_t i = 0; i < COUNT_OF(LASERS); i++) {
        const rig_t rig = test_rig(LASERS[i], "");
        measuring_pattern_t pattern = place(&rig);
        assert_between((double)pattern.count / rig.rate_hz, 0.02, 0.17);
        assert_passes_guard(&pattern, &rig);
        measuring_pattern_free(&pattern);
    }
}

TEST(the_slowest_pattern_repeats_within_a_quarter_second)
{
    const rig_t rig =
        test_rig("laser-12k", "scanner_hz=400;scanner_speed=640;scanner_accel=1.2e6;size=0.6");
    measuring_pattern_t pattern = place(&rig);
    assert_int_equal(pattern.spec.levels[LEVEL_PACE], 0);
    assert_between((double)pattern.count / rig.rate_hz, 0.1, 0.25);
    assert_passes_guard(&pattern, &rig);
    measuring_pattern_free(&pattern);
}

TEST(scanners_of_half_the_pace_stay_cool_and_inside_the_picture)
{
    const rig_t rig = test_rig("laser", "");
    const real_rig_t *real = real_rig_named("half-speed");
    measuring_pattern_t pattern = place(&rig);
    beam_path_t path = real_rig_run(real, pattern.samples, pattern.count, rig.rate_hz);
    double squares = 0;
    for (size_t i = 2; i < path.count; i++) {
        const beam_spot_t *spot = &path.spots[i];
        const double change = (double)spot[0].at.y - 2.0 * spot[-1].at.y + spot[-2].at.y;
        squares += pow(change / path.step_s / path.step_s, 2);
        assert_between(fmaxf(fabsf(spot->at.x), fabsf(spot->at.y)), 0, rig.size);
    }
    const double strain = sqrt(squares / (double)path.count) / real->projector.y.accel_per_s2;
    assert_between(strain, 0.02, 0.2);
    real_path_free(&path);
    measuring_pattern_free(&pattern);
}

static rig_t random_laser(uint64_t *seed)
{
    rig_t rig = test_rig("laser", "");
    laser_rig_t *laser = &rig.laser;
    scanner_t *const scanners[] = { &laser->scanner_x, &laser->scanner_y };
    const float pace = random_between(seed, 0.4f, 1.4f);
    for (size_t i = 0; i < COUNT_OF(scanners); i++) {
        scanners[i]->natural_hz *= pace * random_between(seed, 0.85f, 1.15f);
        scanners[i]->damping = random_between(seed, 0.5f, 1);
        scanners[i]->max_speed_per_s *= pace * random_between(seed, 0.6f, 1.2f);
        scanners[i]->max_accel_per_s2 *= pace * pace * random_between(seed, 0.5f, 1.2f);
        scanners[i]->input_lag_us = random_between(seed, 0, 25);
    }
    rig.size = random_between(seed, 0.5f, 1);
    rig.x.offset = random_between(seed, -0.2f, 0.2f);
    laser->rotation_deg = random_between(seed, -20, 20);
    laser->keystone[0].x = random_between(seed, -1, -0.7f);
    const float floor_y = random_between(seed, -1, -0.1f);
    laser->keep_out[0] =
        (keep_out_t){ { { -2, -2 }, { 2, -2 }, { 2, floor_y }, { -2, floor_y } }, 4 };
    laser->keep_out_count = 1;
    return rig;
}

TEST(any_laser_gets_a_pattern_inside_its_picture_and_clear_of_its_zones)
{
    uint64_t seed = 12;
    for (int round = 0; round < 12; round++) {
        const rig_t rig = random_laser(&seed);
        const wall_t wall = wall_make(&rig);
        measuring_pattern_t pattern = place(&rig);
        assert_between((double)pattern.count / rig.rate_hz, 0.02, 0.25);
        assert_passes_guard(&pattern, &rig);
        for (size_t i = 0; i < pattern.count; i++) {
            const point_t at = pattern.samples[i].at, listed = wall_from_device(&wall, at);
            assert_false(keep_out_touches(&rig.laser, at, at, rig.laser.keep_out_margin));
            assert_between(fmaxf(fabsf(listed.x), fabsf(listed.y)), 0, 1.001);
            assert_between(colour_brightness(pattern.samples[i].colour), 0, rig.laser.max_power);
        }
        measuring_pattern_free(&pattern);
    }
}

TEST(a_zone_in_the_middle_is_not_enclosed)
{
    const rig_t rig = test_rig("laser", "keep_out=-0.05 -0.05, 0.05 -0.05, 0 0.05");
    measuring_pattern_t pattern = place(&rig);
    assert_between(pattern.half_width, 0.3, 0.45);
    assert_passes_guard(&pattern, &rig);
    measuring_pattern_free(&pattern);
}

TEST(a_picture_with_no_room_is_refused_with_advice)
{
    static const char *const SETTINGS[] = { "size=0.05", "keep_out=-2 -2, 2 -2, 2 0.8, -2 0.8",
                                            "size=0.2;still_size=0.5" };
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        const rig_t rig = test_rig("laser", SETTINGS[i]);
        measuring_pattern_t pattern = { 0 };
        problem_t problem;
        assert_false(measuring_pattern_place(&pattern, &rig, &problem));
        assert_contains(problem.text, "raise size");
        measuring_pattern_free(&pattern);
    }
}

TEST(a_cards_pattern_never_clips_and_blanks_only_with_z)
{
    const rig_t bare = test_rig("scope", "size=1;x_gain=1.3;y_offset=0.4");
    const rig_t with_z = test_rig("scope-z", "");
    measuring_pattern_t pattern = place(&bare), blanked = place(&with_z);
    size_t dark = 0;
    for (size_t i = 0; i < pattern.count; i++) {
        const beam_sample_t *sample = &pattern.samples[i];
        assert_true(point_equal(sample->at, within_full_scale(sample->at)));
        assert_true(colour_is_lit(sample->colour));
        dark += !colour_is_lit(blanked.samples[i].colour);
    }
    assert_between(2 * dark, 100, pattern.count);
    assert_between((double)pattern.count / bare.rate_hz, 0.005, 1.0 / 80);
    measuring_pattern_free(&pattern);
    measuring_pattern_free(&blanked);
}

TEST(the_code_gives_the_spec_back_and_nearly_always_notices_a_misreading)
{
    const rig_t rig = test_rig("laser", ""), other_rate = test_rig("laser", "rate=20000");
    uint64_t seed = 5;
    int unnoticed = 0;
    for (int round = 0; round < 1000; round++) {
        pattern_spec_t spec, read;
        for (level_t level = 0; level < LEVEL_COUNT; level++) {
            spec.levels[level] = (unsigned)random_between(&seed, 0, 8);
        }
        pattern_code_t code = pattern_spec_encode(&spec, &rig);
        assert_true(pattern_spec_decode(&read, &code, &rig));
        assert_memory_equal(&read, &spec, sizeof spec);
        unnoticed += pattern_spec_decode(&read, &code, &other_rate);
        code.symbols[(size_t)round % CODE_SYMBOLS] ^= 1;
        unnoticed += pattern_spec_decode(&read, &code, &rig);
    }
    assert_between(unnoticed, 0, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shipped_laser_has_a_short_pattern_that_passes_the_guard),
        cmocka_unit_test(the_slowest_pattern_repeats_within_a_quarter_second),
        cmocka_unit_test(scanners_of_half_the_pace_stay_cool_and_inside_the_picture),
        cmocka_unit_test(any_laser_gets_a_pattern_inside_its_picture_and_clear_of_its_zones),
        cmocka_unit_test(a_zone_in_the_middle_is_not_enclosed),
        cmocka_unit_test(a_picture_with_no_room_is_refused_with_advice),
        cmocka_unit_test(a_cards_pattern_never_clips_and_blanks_only_with_z),
        cmocka_unit_test(the_code_gives_the_spec_back_and_nearly_always_notices_a_misreading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
