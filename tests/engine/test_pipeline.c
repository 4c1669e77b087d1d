#include "tests/support/sandbox.h"

#include <stdlib.h>

#include "engine/pipeline.h"
#include "engine/stats.h"
#include "tests/support/fake_laser.h"

typedef struct {
    output_t output;
    pipeline_t pipeline;
    interlock_t interlock;
    fake_laser_t device, file;
} bench_t;

static bench_t *bench_open(bool arm, double seconds)
{
    bench_t *bench = calloc(1, sizeof *bench);
    const stop_marks_t marks = stop_marks_read();
    problem_t problem;
    assert_non_null(bench);
    bench->output.rig = test_rig("laser", "");
    assert_true(
        pipeline_init(&bench->pipeline, &bench->output, seconds, (reporter_t){ 0 }, &problem));
    assert_true(interlock_open(&bench->interlock, arm, &marks, &FAKE_ARMING_ADVICE,
                               (reporter_t){ 0 }, &problem));
    pipeline_set_device(&bench->pipeline, fake_laser_sink(&bench->device), "fake",
                        &bench->interlock);
    bench->pipeline.unpaced[0] = (unpaced_sink_t){ .sink = fake_laser_sink(&bench->file) };
    bench->pipeline.unpaced_count = 1;
    return bench;
}

static void bench_close(bench_t *bench)
{
    failures_t failures = { 0 };
    pipeline_close_device(&bench->pipeline, &failures);
    assert_false(failures.any);
    pipeline_free(&bench->pipeline);
    interlock_close(&bench->interlock);
    free(bench);
}

// Draws a square for a few refreshes, and returns how many lit samples the device got.
static size_t lit_on_device(bench_t *bench)
{
    const point_t square[] = { { -0.5f, -0.5f }, { 0.5f, -0.5f }, { 0.5f, 0.5f }, { -0.5f, 0.5f } };
    picture_t picture = { 0 };
    problem_t problem;
    plan_t plan;
    beam_frame_t sent;
    display_list_add_stroke(&picture.list, square, 4, true, (pen_t){ .colour = colour_grey(1) });
    bench->device.lit = 0;
    for (int i = 0; i < 5 && !pipeline_is_full(&bench->pipeline); i++) {
        assert_true(pipeline_plan(&bench->pipeline, &picture, &plan, &problem));
        assert_true(pipeline_send(&bench->pipeline, &picture, &plan, &sent, &problem));
    }
    display_list_free(&picture.list);
    return bench->device.lit;
}

TEST(a_laser_is_dark_until_armed_while_files_are_not)
{
    bench_t *bench = bench_open(false, 0);
    assert_int_equal(lit_on_device(bench), 0);
    assert_true(bench->file.lit > 0);
    interlock_apply(&bench->interlock, ARMING_ARM);
    AWAIT(lit_on_device(bench) > 0);
    interlock_apply(&bench->interlock, ARMING_DISARM);
    assert_int_equal(lit_on_device(bench), 0);
    assert_int_equal(bench->device.blanks, 1);
    bench_close(bench);
}

TEST(seconds_cut_the_last_frame_to_the_sample)
{
    bench_t *bench = bench_open(true, 0.0501);
    lit_on_device(bench);
    assert_int_equal(bench->device.samples, 1503);
    assert_int_equal(bench->file.samples, 1503);
    bench_close(bench);
}

TEST(timings_give_quantiles_to_a_percent_or_so)
{
    timings_t timings = { 0 };
    for (int i = 1; i <= 1000; i++) {
        timings_add(&timings, i / 100.0);
    }
    timings_add(&timings, 1e30);
    timings_add(&timings, 0);
    assert_near(timings_quantile_ms(&timings, 0.5), 5, 0.1);
    assert_near(timings_quantile_ms(&timings, 0.99), 9.9, 0.2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SANDBOX_TEST(a_laser_is_dark_until_armed_while_files_are_not),
        SANDBOX_TEST(seconds_cut_the_last_frame_to_the_sample),
        cmocka_unit_test(timings_give_quantiles_to_a_percent_or_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
