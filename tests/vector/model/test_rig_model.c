#include "tests/support/test.h"

#include "vector/laser/diodes.h"
#include "vector/model/rig_model.h"
#include "vector/scope/card_model.h"

enum { COUNT = 960 };

typedef struct {
    rig_model_t model;
    beam_sample_t samples[COUNT];
    beam_path_t path;
} bench_t;

static void run(bench_t *bench, const char *profile, const char *settings)
{
    const rig_t rig = test_rig(profile, settings);
    assert_true(rig_model_init(&bench->model, &rig));
    assert_true(rig_model_run(&bench->model, bench->samples, COUNT, &bench->path));
    assert_int_equal(bench->path.count, COUNT * bench->model.steps_per_sample + 1);
}

// Both axes and the power go from 0 to `level` after a hundred samples.
static void run_jump(bench_t *bench, const char *profile, const char *settings, float level)
{
    for (size_t i = 0; i < COUNT; i++) {
        const float value = i < 100 ? 0 : level;
        bench->samples[i] = (beam_sample_t){ { value, value }, colour_grey(value) };
    }
    run(bench, profile, settings);
}

static float reach_in_x(const beam_path_t *path, size_t first)
{
    float reach = 0;
    for (size_t i = first; i < path->count; i++) {
        reach = fmaxf(reach, path->spots[i].at.x);
    }
    return reach;
}

static float tone_gain(const char *settings, double cycles_per_sample)
{
    bench_t bench;
    for (size_t i = 0; i < COUNT; i++) {
        const float x = (float)(0.5 * cos(2 * PI * cycles_per_sample * (double)i));
        bench.samples[i] = (beam_sample_t){ { x, 0 }, colour_grey(1) };
    }
    run(&bench, "scope", settings);
    const float gain = reach_in_x(&bench.path, bench.path.count / 2) / 0.5f;
    rig_model_free(&bench.model);
    return gain;
}

TEST(the_card_is_flat_up_to_its_edge_and_has_a_first_order_low_pass)
{
    assert_near(tone_gain("size=1", 0.013), 1, 0.002);
    assert_near(tone_gain("size=1", 0.431), 1, 0.005);
    assert_near(tone_gain("size=1;rate=48000;lowpass_hz=4900", 4900 / 48000.0), sqrt(0.5), 0.005);
}

TEST(a_jump_on_the_card_overshoots_by_a_seventh)
{
    bench_t bench;
    run_jump(&bench, "scope", "size=1", 0.5f);
    assert_near(reach_in_x(&bench.path, 0) / 0.5f, 1.14, 0.005);
    assert_near(bench.path.spots[bench.path.count - 1].at.x, 0.5, 1e-5);
    assert_true(bench.path.spots[10].colour.g == 1); // it cannot blank
    rig_model_free(&bench.model);
}

TEST(ac_coupling_sags_by_its_time_constant)
{
    bench_t bench;
    run_jump(&bench, "scope", "size=1;rate=48000;highpass_hz=5", 0.5f);
    const size_t after_5_ms = (100 + bench.model.lag_samples + 240) * CARD_STEPS;
    assert_near(bench.path.spots[after_5_ms].at.x / 0.5f, exp(-2 * PI * 5 * 0.005), 0.002);
    rig_model_free(&bench.model);
}

TEST(z_rings_but_never_goes_below_dark)
{
    bench_t bench;
    run_jump(&bench, "scope-z", "", 0.5f);
    float most = 0;
    for (size_t i = 0; i < bench.path.count; i++) {
        assert_between(bench.path.spots[i].colour.g, 0, 1);
        most = fmaxf(most, bench.path.spots[i].colour.g);
    }
    assert_near(most, 0.57, 0.005);
    rig_model_free(&bench.model);
}

TEST(mirrors_keep_to_their_speed_and_arrive)
{
    bench_t bench;
    run_jump(&bench, "laser", "size=1;scanner_speed=2000", 1);
    float fastest = 0;
    for (size_t i = 1; i < bench.path.count; i++) {
        fastest = fmaxf(fastest, bench.path.spots[i].at.x - bench.path.spots[i - 1].at.x);
    }
    assert_near(fastest / bench.path.step_s, 2000, 10);
    assert_near(bench.path.spots[bench.path.count - 1].at.x, 1, 1e-4);
    rig_model_free(&bench.model);
}

TEST(a_lasers_power_is_shown_relative_to_its_cap)
{
    bench_t bench;
    run_jump(&bench, "laser", "max_power=0.1", 0.05f);
    assert_near(bench.path.spots[bench.path.count - 1].colour.r, 0.5, 1e-5);
    rig_model_free(&bench.model);
    run_jump(&bench, "laser", "max_power=0", 0);
    assert_false(colour_is_lit(bench.path.spots[bench.path.count - 1].colour));
    rig_model_free(&bench.model);
}

TEST(the_diodes_curves_are_undone)
{
    const char *settings = "red_threshold=0.1;red_gamma=2;green_gain=0.6;blue_gamma=0.7";
    const rig_t rig = test_rig("laser", settings);
    bench_t bench;
    for (size_t i = 0; i < COUNT; i++) {
        bench.samples[i] = (beam_sample_t){ .colour = { 0.3f, 1, 0.6f } };
    }
    diodes_drive(&rig.laser, bench.samples, COUNT);
    run(&bench, "laser", settings);
    assert_near(bench.path.spots[100].colour.r, 0.3, 1e-4);
    assert_near(bench.path.spots[100].colour.g, 1, 1e-4);
    assert_near(bench.path.spots[100].colour.b, 0.6, 1e-4);
    rig_model_free(&bench.model);
}

TEST(the_monitor_goes_straight_to_each_sample_and_trims_are_undone)
{
    const char *settings = "size=0.5;flip_x=yes;swap_xy=yes;x_gain=1.2;y_offset=0.1";
    const rig_t rig = test_rig("monitor", settings);
    bench_t bench;
    point_t meant[COUNT];
    uint64_t seed = 3;
    for (size_t i = 0; i < COUNT; i++) {
        meant[i] = (point_t){ random_between(&seed, -1, 1), random_between(&seed, -1, 1) };
        bench.samples[i] =
            (beam_sample_t){ rig_to_device(&rig, meant[i]), { random_between(&seed, 0, 1), 0, 1 } };
    }
    run(&bench, "monitor", settings);
    for (size_t i = 0; i < COUNT; i++) {
        assert_near(point_distance(bench.path.spots[i + 1].at, meant[i]), 0, 1e-5);
        assert_true(colour_equal(bench.path.spots[i + 1].colour, bench.samples[i].colour));
    }
    rig_model_free(&bench.model);
}

TEST(signals_that_were_sent_late_are_brought_back_into_step)
{
    bench_t bench;
    const double x_late = 2.5, z_late = -1.25; // samples, at 50 kHz
    for (size_t i = 0; i < COUNT; i++) {
        const double t = (double)i;
        bench.samples[i] =
            (beam_sample_t){ { (float)(0.5 + 0.4 * sin((t - x_late) / 5)),
                               (float)(0.5 + 0.4 * sin(t / 5)) },
                             colour_grey((float)(0.5 + 0.4 * sin((t - z_late) / 5))) };
    }
    run(&bench, "scope-z", "size=1;rate=50000;x_delay_us=50;z_delay_us=-25");
    for (size_t i = bench.path.count / 2; i < bench.path.count; i++) {
        assert_near(bench.path.spots[i].at.x, bench.path.spots[i].at.y, 1e-3);
        assert_near(bench.path.spots[i].colour.g, bench.path.spots[i - 1].at.y, 1e-3);
    }
    rig_model_free(&bench.model);
}

TEST(any_samples_in_any_pieces_give_the_same_finite_path)
{
    const char *const profiles[] = { "scope-ac", "scope-z", "laser", "monitor" };
    const float wild[] = { NAN, INFINITY, -1e30f };
    uint64_t seed = 9;
    for (size_t p = 0; p < COUNT_OF(profiles); p++) {
        bench_t whole;
        for (size_t i = 0; i < COUNT; i++) {
            const float value = i % 50 ? random_between(&seed, -1, 1) : wild[i / 50 % 3];
            whole.samples[i] = (beam_sample_t){ { value, -value }, colour_grey(value) };
        }
        run(&whole, profiles[p], "y_delay_us=130");
        rig_model_t model;
        assert_true(rig_model_init(&model, &whole.model.rig));
        for (size_t done = 0, count = 1; done < COUNT; done += count) {
            count = (size_t)fminf(random_between(&seed, 0, 40), (float)(COUNT - done));
            beam_path_t path;
            assert_true(rig_model_run(&model, whole.samples + done, count, &path));
            for (size_t i = done ? 0 : 1; i < path.count; i++) {
                const beam_spot_t *expected = &whole.path.spots[done * model.steps_per_sample + i];
                assert_true(point_is_finite(expected->at));
                assert_true(point_equal(path.spots[i].at, expected->at));
                assert_true(colour_equal(path.spots[i].colour, expected->colour));
            }
        }
        rig_model_free(&model);
        rig_model_free(&whole.model);
    }
}

TEST(a_frame_without_the_lag_runs_from_its_first_sample_to_its_last)
{
    const rig_t rig = test_rig("scope", "size=1");
    rig_model_t model;
    beam_sample_t samples[200];
    beam_path_t path;
    assert_true(rig_model_init(&model, &rig));
    for (size_t frame = 0; frame < 3; frame++) {
        for (size_t i = 0; i < COUNT_OF(samples); i++) {
            samples[i] = (beam_sample_t){ .at.x = (float)(frame * 200 + i) / 1000 };
        }
        assert_true(rig_model_run_frame(&model, samples, COUNT_OF(samples), &path));
    }
    for (size_t i = 0; i < path.count; i++) {
        assert_near(path.spots[i].at.x, (399 + ((double)i - 1) / CARD_STEPS) / 1000, 1e-5);
    }
    rig_model_free(&model);
}

TEST(a_steady_frame_without_the_lag_rings_at_its_seam_as_the_stream_does)
{
    bench_t stream;
    rig_model_t model;
    beam_path_t path;
    for (size_t i = 0; i < COUNT; i++) {
        stream.samples[i] = (beam_sample_t){ .at.x = (float)(i % 200) / 400 };
    }
    run(&stream, "scope", "");
    assert_true(rig_model_init(&model, &stream.model.rig));
    for (size_t frame = 0; frame < 3; frame++) {
        assert_true(rig_model_run_frame(&model, stream.samples, 200, &path));
    }
    const beam_spot_t *expected = stream.path.spots + (400 + model.lag_samples - 2) * CARD_STEPS;
    for (size_t i = 0; i < path.count; i++) {
        assert_near(path.spots[i].at.x, expected[i].at.x, 1e-3);
    }
    rig_model_free(&model);
    rig_model_free(&stream.model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_card_is_flat_up_to_its_edge_and_has_a_first_order_low_pass),
        cmocka_unit_test(a_jump_on_the_card_overshoots_by_a_seventh),
        cmocka_unit_test(ac_coupling_sags_by_its_time_constant),
        cmocka_unit_test(z_rings_but_never_goes_below_dark),
        cmocka_unit_test(mirrors_keep_to_their_speed_and_arrive),
        cmocka_unit_test(a_lasers_power_is_shown_relative_to_its_cap),
        cmocka_unit_test(the_diodes_curves_are_undone),
        cmocka_unit_test(the_monitor_goes_straight_to_each_sample_and_trims_are_undone),
        cmocka_unit_test(signals_that_were_sent_late_are_brought_back_into_step),
        cmocka_unit_test(any_samples_in_any_pieces_give_the_same_finite_path),
        cmocka_unit_test(a_frame_without_the_lag_runs_from_its_first_sample_to_its_last),
        cmocka_unit_test(a_steady_frame_without_the_lag_rings_at_its_seam_as_the_stream_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
