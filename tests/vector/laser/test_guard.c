// The guard, judged by its output samples alone.
#include <stdlib.h>
#include <string.h>

#include "tests/support/laser_checks.h"
#include "tests/support/projector.h"

#define ZONES                                                                                      \
    "keep_out=-0.6 -0.6, 0.1 -0.6, -0.3 -0.3, -0.6 0.2;keep_out=0.5 0.4, 0.501 0.4, 0.5 0.9"

typedef struct {
    rig_t rig;
    guard_t guard;
    beam_sample_t *samples;
    size_t count;
} stream_t;

static stream_t stream_make(const char *settings, float seconds)
{
    stream_t stream = { .rig = test_rig("laser", settings) };
    stream.count = (size_t)(seconds * (float)stream.rig.rate_hz);
    stream.samples = calloc(stream.count, sizeof *stream.samples);
    assert_non_null(stream.samples);
    return stream;
}

static float time_s(const stream_t *stream, size_t index)
{
    return (float)index / (float)stream->rig.rate_hz;
}

// Guards the stream in frames of random lengths up to `longest`.
static void stream_guard(stream_t *stream, uint64_t *seed, size_t longest)
{
    for (size_t at = 0, count; at < stream->count; at += count) {
        count = (size_t)random_between(seed, 1, (float)longest);
        count = count < stream->count - at ? count : stream->count - at;
        guard_apply(&stream->guard, &stream->rig, true, stream->samples + at, count);
        assert_false(colour_is_lit(stream->samples[at + count - 1].colour));
    }
}

static size_t lit_between(const stream_t *stream, float from_s, float to_s)
{
    size_t lit = 0;
    for (size_t i = 0; i < stream->count; i++) {
        const float t = time_s(stream, i);
        lit += t >= from_s && t < to_s && colour_is_lit(stream->samples[i].colour);
    }
    return lit;
}

static point_t on_circle(point_t centre, float radius, float turns)
{
    const float angle = 2 * PI_F * turns;
    return point_add(centre, (point_t){ radius * cosf(angle), radius * sinf(angle) });
}

static void fill_circle(stream_t *stream, float radius, float hz)
{
    for (size_t i = 0; i < stream->count; i++) {
        stream->samples[i] =
            (beam_sample_t){ on_circle((point_t){ 0, 0 }, radius, hz * time_s(stream, i)),
                             colour_grey(1) };
    }
}

static point_t random_point(uint64_t *seed, float reach)
{
    const float x = random_between(seed, -reach, reach);
    return (point_t){ x, random_between(seed, -reach, reach) };
}

// Mostly a value within `reach`, and now and then one that no source should give.
static float wild(uint64_t *seed, float reach)
{
    static const float ODD[] = { NAN, INFINITY, -INFINITY, 3e38f, -3e38f, 1e-42f, 1, -1, 0 };
    const size_t pick = (size_t)random_between(seed, 0, 150);
    return pick < COUNT_OF(ODD) ? ODD[pick] : random_between(seed, -reach, reach);
}

// Bursts of tones, square waves, noise and rubbish, each of up to 30 ms.
static void fill_wildly(stream_t *stream, uint64_t *seed)
{
    for (size_t i = 0; i < stream->count;) {
        const int kind = (int)random_between(seed, 0, 6);
        const float hz = powf(10, random_between(seed, 1.5f, kind < 3 ? 2.7f : 4));
        const float radius = random_between(seed, 0, 1),
                    end_s = time_s(stream, i) + random_between(seed, 0.001f, 0.03f);
        const point_t centre = random_point(seed, 0.5f);
        for (; i < stream->count && time_s(stream, i) < end_s; i++) {
            beam_sample_t *sample = &stream->samples[i];
            sample->at = on_circle(centre, radius, hz * time_s(stream, i));
            if (kind == 4) {
                sample->at =
                    (point_t){ copysignf(radius, sample->at.x), copysignf(1, sample->at.y) };
            } else if (kind == 5) {
                sample->at.x = wild(seed, 1.2f);
                sample->at.y = wild(seed, 1.2f);
            }
            sample->colour = (colour_t){ wild(seed, 2), 1, 0.1f };
        }
    }
}

TEST(any_samples_come_out_within_every_limit)
{
    static const char *const RIGS[] = {
        ZONES,
        ZONES ";rate=192000",
        ZONES ";rate=12000;max_power=1",
        "max_range=0.6;max_strain=0.1;max_power=0.05",
        "scanner_hz=1000;scanner_speed=1600;scanner_accel=5.6e6",
    };
    for (uint64_t round = 0; round < 3 * COUNT_OF(RIGS); round++) {
        uint64_t seed = round;
        stream_t stream = stream_make(RIGS[round % COUNT_OF(RIGS)], 0.4f);
        fill_wildly(&stream, &seed);
        stream_guard(&stream, &seed, 1500);
        assert_laser_limits(&stream.rig, stream.samples, stream.count);
        assert_true(lit_between(&stream, 0, 1) > 0);
        free(stream.samples);
    }
}

TEST(unlike_mirrors_and_late_light_stay_within_every_limit)
{
    static const char *const RIGS[] = { ZONES, ZONES ";rate=96000", ZONES ";rate=15000",
                                        ZONES ";colour_delay_us=-40;x_delay_us=30" };
    for (uint64_t round = 0; round < 4 * COUNT_OF(RIGS); round++) {
        uint64_t seed = round;
        stream_t stream = stream_make(RIGS[round % COUNT_OF(RIGS)], 0.3f);
        random_projector(&seed, &stream.rig);
        fill_wildly(&stream, &seed);
        stream_guard(&stream, &seed, 1500);
        assert_laser_limits(&stream.rig, stream.samples, stream.count);
        assert_true(lit_between(&stream, 0, 1) > 0);
        free(stream.samples);
    }
}

TEST(late_light_does_not_follow_the_next_frame_into_a_zone)
{
    uint64_t seed = 5;
    stream_t stream = stream_make("diode_lag_us=500;keep_out=0.4 -1, 1 -1, 1 1, 0.4 1", 0.5f);
    fill_circle(&stream, 0.6f, 200);
    stream_guard(&stream, &seed, 80);
    assert_laser_limits(&stream.rig, stream.samples, stream.count);
    assert_true(lit_between(&stream, 0, 1) > stream.count / 10);
    free(stream.samples);
}

// Of a circle that runs through a zone.
static size_t lit_beside_zone(float diode_lag_us)
{
    stream_t stream = stream_make("keep_out=0.4 -1, 1 -1, 1 1, 0.4 1", 0.03f);
    stream.rig.laser.diode_lag_us = diode_lag_us;
    fill_circle(&stream, 0.6f, 200);
    guard_apply(&stream.guard, &stream.rig, true, stream.samples, stream.count);
    const size_t lit = lit_between(&stream, 0, 1);
    free(stream.samples);
    return lit;
}

TEST(diodes_that_nobody_has_measured_are_taken_to_be_late)
{
    assert_int_equal(lit_beside_zone(0), lit_beside_zone(100));
    assert_true(lit_beside_zone(0) < lit_beside_zone(10));
}

TEST(a_sample_that_is_moved_is_dark)
{
    uint64_t seed = 7;
    stream_t stream = stream_make("", 1), given = stream_make("", 1);
    fill_wildly(&given, &seed);
    memcpy(stream.samples, given.samples, given.count * sizeof *given.samples);
    stream_guard(&stream, &seed, 1000);
    for (size_t i = 0; i < stream.count; i++) {
        assert_true(point_equal(stream.samples[i].at, given.samples[i].at) ||
                    !colour_is_lit(stream.samples[i].colour));
    }
    for (size_t reason = GUARD_OFF_FIELD; reason < GUARD_REASON_COUNT; reason++) {
        assert_true(stream.guard.blanked[reason] > 0);
    }
    free(stream.samples);
    free(given.samples);
}

// Plans random segments, some of them off the screen, not finite, tiny or dots.
static void fill_from_lists(stream_t *stream, uint64_t *seed)
{
    planner_t planner;
    display_list_t list = { 0 };
    assert_true(planner_init(&planner, &stream->rig));
    for (size_t at = 0; at < stream->count;) {
        display_list_clear(&list);
        for (int left = (int)powf(120, random_between(seed, -0.1f, 1)); left > 0; left--) {
            point_t from = random_point(seed, 1.1f), step = random_point(seed, 1);
            from.x += wild(seed, 0);
            step = point_scale(step, left % 4 == 0 ? 0 : powf(10, random_between(seed, -3, 0.3f)));
            const pen_t pen = { .colour = { wild(seed, 2), 1, 0 },
                                .priority = (int16_t)(left % 3 - 1) };
            display_list_add_line(&list, from, point_add(from, step), pen);
        }
        plan_t plan;
        assert_true(planner_plan(&planner, &list, &plan));
        for (size_t i = 0; i < plan.count && at < stream->count; i++) {
            stream->samples[at++] = plan.samples[i];
        }
    }
    display_list_free(&list);
    planner_free(&planner);
}

TEST(any_display_list_comes_out_within_every_limit)
{
    static const char *const RIGS[] = { ZONES ";size=1", ZONES ";corrections=no",
                                        "size=1;rotation_deg=40;x_offset=0.3;max_range=0.8" };
    for (uint64_t round = 0; round < COUNT_OF(RIGS); round++) {
        uint64_t seed = round;
        stream_t stream = stream_make(RIGS[round], 0.7f);
        fill_from_lists(&stream, &seed);
        stream_guard(&stream, &seed, 1000);
        assert_laser_limits(&stream.rig, stream.samples, stream.count);
        assert_true(lit_between(&stream, 0, 1) > stream.count / 20);
        free(stream.samples);
    }
}

TEST(a_still_beam_is_dark_within_20_ms_and_stays_dark)
{
    static const char *const RIGS[] = { "", "rate=192000", "still_ms=15", "rate=12000" };
    for (uint64_t round = 0; round < 48; round++) {
        uint64_t seed = round;
        stream_t stream = stream_make(RIGS[round % COUNT_OF(RIGS)], 0.15f);
        const point_t centre = random_point(&seed, 0.96f), away = random_point(&seed, 1);
        const float radius = round % 3 == 0 ? 0 : random_between(&seed, 0, 0.039f);
        const float hz = powf(10, random_between(&seed, 1, 4));
        const float period_s = random_between(&seed, 0.002f, 0.05f);
        const float duty = round % 5 == 0 ? 1 : random_between(&seed, 0.02f, 1);
        for (size_t i = 0; i < stream.count; i++) {
            // A dot, a tiny circle or a flick, with dark trips far away.
            const float t = time_s(&stream, i), turns = hz * t;
            const point_t at =
                on_circle(centre, radius, round % 3 == 1 ? turns : floorf(turns) / 2);
            const bool lit = fmodf(t, period_s) < duty * period_s;
            stream.samples[i] = (beam_sample_t){ lit ? at : away, colour_grey(lit) };
        }
        stream_guard(&stream, &seed, round % 2 ? 40 : 2000);
        size_t first = 0;
        while (first < stream.count && !colour_is_lit(stream.samples[first].colour)) {
            first++;
        }
        assert_int_equal(lit_between(&stream, time_s(&stream, first) + 0.016f, 1), 0);
        free(stream.samples);
    }
}

TEST(a_planned_dot_or_tiny_figure_is_dark_after_20_ms)
{
    uint64_t seed = 3;
    display_list_t list = { 0 };
    for (int round = 0; round < 12; round++) {
        projector_t projector;
        projector_open(&projector, round % 2 ? "laser" : "laser-12k", "size=1");
        const point_t centre = random_point(&seed, 0.96f);
        point_t corners[3];
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            corners[i] = on_circle(centre, 0.003f * (float)round, (float)i / 3);
        }
        display_list_clear(&list);
        display_list_add_stroke(&list, corners, 3, true, (pen_t){ .colour = colour_grey(1) });
        for (size_t at = 0; at < projector.rig.rate_hz / 5; at += projector.plan.count) {
            projector_draw(&projector, &list);
            for (size_t i = 0; i < projector.plan.count; i++) {
                assert_true(at + i < projector.rig.rate_hz / 50 ||
                            !colour_is_lit(projector.plan.samples[i].colour));
            }
        }
        assert_true(projector.guard.blanked[GUARD_STILL_BEAM] > 0);
        projector_close(&projector);
    }
    display_list_free(&list);
}

TEST(a_creeping_dot_does_not_flash)
{
    uint64_t seed = 1;
    stream_t stream = stream_make("", 1);
    fill_circle(&stream, 0.5f, 0.2f);
    stream_guard(&stream, &seed, 1000);
    assert_int_equal(lit_between(&stream, 0.02f, 1), 0);
    free(stream.samples);
}

TEST(a_hot_dot_goes_dark_while_the_rest_of_the_picture_stays)
{
    uint64_t seed = 1;
    stream_t stream = stream_make("", 0.5f);
    const point_t dot = { 0.5f, 0 };
    for (size_t i = 0; i < stream.count; i++) {
        const float turns = clampf((float)(i % 300) / 100, 0, 1);
        stream.samples[i] =
            (beam_sample_t){ on_circle((point_t){ 0, 0 }, dot.x, turns), colour_grey(1) };
    }
    stream_guard(&stream, &seed, 1000);
    for (size_t i = stream.count / 10; i < stream.count; i++) {
        assert_true(i % 300 < 110 || !colour_is_lit(stream.samples[i].colour));
    }
    assert_true(lit_between(&stream, 0.25f, 0.5f) > stream.count / 8);
    free(stream.samples);
}

TEST(what_a_zone_leaves_of_a_figure_is_judged_for_stillness)
{
    uint64_t seed = 1;
    stream_t stream = stream_make("keep_out=-2 -2, 0.469 -2, 0.469 2, -2 2", 0.3f);
    fill_circle(&stream, 0.5f, 10);
    stream_guard(&stream, &seed, 1000);
    assert_int_equal(lit_between(&stream, 0.12f, 1), 0);
    assert_true(stream.guard.blanked[GUARD_STILL_BEAM] > 0);
    free(stream.samples);
}

TEST(light_returns_when_a_picture_follows_a_still_beam)
{
    uint64_t seed = 1;
    stream_t stream = stream_make("", 0.3f);
    fill_circle(&stream, 0.5f, 50);
    for (size_t i = 0; i < stream.count / 3; i++) {
        stream.samples[i].at = (point_t){ 0.1f, 0.1f };
    }
    stream_guard(&stream, &seed, 1000);
    assert_int_equal(lit_between(&stream, 0.02f, 0.1f), 0);
    assert_between(lit_between(&stream, 0.11f, 0.3f), 0.99 * 0.19 * 30000, INFINITY);
    free(stream.samples);
}

TEST(it_is_dark_until_armed_and_for_2_ms_after)
{
    stream_t stream = stream_make("", 0.1f);
    fill_circle(&stream, 0.5f, 50);
    for (size_t frame = 0; frame < 5; frame++) {
        guard_apply(&stream.guard, &stream.rig, frame % 2 == 0, stream.samples + 600 * frame, 600);
    }
    for (size_t i = 0; i < stream.count; i++) {
        const bool due = i / 600 % 2 == 0 && i % 600 >= 60 && i % 600 < 599;
        assert_true(colour_is_lit(stream.samples[i].colour) == due || i % 600 == 60);
    }
    free(stream.samples);
}

TEST(the_cap_keeps_the_hue)
{
    stream_t stream = stream_make("max_power=0.25", 0.02f);
    fill_circle(&stream, 0.5f, 50);
    stream.samples[300].colour = (colour_t){ 1, 0.5f, -1 };
    guard_apply(&stream.guard, &stream.rig, true, stream.samples, stream.count);
    assert_true(colour_equal(stream.samples[300].colour, (colour_t){ 0.25f, 0.125f, 0 }));
    free(stream.samples);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_samples_come_out_within_every_limit),
        cmocka_unit_test(unlike_mirrors_and_late_light_stay_within_every_limit),
        cmocka_unit_test(late_light_does_not_follow_the_next_frame_into_a_zone),
        cmocka_unit_test(diodes_that_nobody_has_measured_are_taken_to_be_late),
        cmocka_unit_test(a_sample_that_is_moved_is_dark),
        cmocka_unit_test(any_display_list_comes_out_within_every_limit),
        cmocka_unit_test(a_still_beam_is_dark_within_20_ms_and_stays_dark),
        cmocka_unit_test(a_planned_dot_or_tiny_figure_is_dark_after_20_ms),
        cmocka_unit_test(a_creeping_dot_does_not_flash),
        cmocka_unit_test(a_hot_dot_goes_dark_while_the_rest_of_the_picture_stays),
        cmocka_unit_test(what_a_zone_leaves_of_a_figure_is_judged_for_stillness),
        cmocka_unit_test(light_returns_when_a_picture_follows_a_still_beam),
        cmocka_unit_test(it_is_dark_until_armed_and_for_2_ms_after),
        cmocka_unit_test(the_cap_keeps_the_hue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
