#include "tests/support/sandbox.h"

#include <stdlib.h>

#include "app/beam/lane.h"
#include "app/beam/stats.h"

typedef struct {
    size_t samples, lit, blanks, stops_engaged, stops_cleared;
    bool emergency_stop;
} probe_t;

typedef struct {
    station_t station;
    lane_t lane;
    interlock_t interlock;
    probe_t device, rider;
} bench_t;

static bool probe_write(void *self, const beam_frame_t *frame, problem_t *problem)
{
    (void)problem;
    probe_t *probe = self;
    probe->samples += frame->count;
    for (size_t i = 0; i < frame->count; i++) {
        probe->lit += colour_is_lit(frame->samples[i].colour);
    }
    return true;
}

static bool probe_close(void *self, problem_t *problem)
{
    (void)self, (void)problem;
    return true;
}

static device_status_t probe_status(void *self)
{
    return (device_status_t){ .emergency_stop = ((probe_t *)self)->emergency_stop };
}

static void probe_blank(void *self)
{
    ((probe_t *)self)->blanks++;
}

static void probe_set_stop(void *self, bool engaged)
{
    probe_t *probe = self;
    ++*(engaged ? &probe->stops_engaged : &probe->stops_cleared);
    probe->emergency_stop = engaged;
}

static bench_t *bench_open(bool arm, double seconds)
{
    static const sink_ops_t OPS = { probe_write, probe_close,    probe_status,
                                    probe_blank, probe_set_stop, NULL };
    bench_t *bench = calloc(1, sizeof *bench);
    problem_t problem;
    assert_non_null(bench);
    bench->station.rig = test_rig("laser", "");
    assert_true(lane_init(&bench->lane, &bench->station, seconds, (reporter_t){ 0 }, &problem));
    assert_true(interlock_init(&bench->interlock, arm, (reporter_t){ 0 }, &problem));
    bench->lane.device = (sink_t){ &OPS, &bench->device };
    bench->lane.riders[bench->lane.rider_count++] = (rider_t){ .sink = { &OPS, &bench->rider } };
    return bench;
}

static void bench_close(bench_t *bench)
{
    problem_t problem;
    assert_true(lane_close(&bench->lane, &problem));
    free(bench);
}

// Draws a square for a few refreshes, and returns how many lit samples the device got.
static size_t lit_on_device(bench_t *bench)
{
    const point_t square[] = { { -0.5f, -0.5f }, { 0.5f, -0.5f }, { 0.5f, 0.5f }, { -0.5f, 0.5f } };
    picture_t picture = { 0 };
    problem_t problem;
    plan_t plan;
    display_list_add_path(&picture.list, square, 4, true, (pen_t){ .colour = colour_grey(1) });
    bench->device.lit = 0;
    for (int i = 0; i < 5 && !lane_is_full(&bench->lane); i++) {
        lane_obey(&bench->lane, &bench->interlock);
        assert_true(lane_plan(&bench->lane, &picture, &plan, &problem));
        assert_true(lane_send(&bench->lane, &picture, &plan, &problem));
        interlock_sync(&bench->interlock);
    }
    display_list_free(&picture.list);
    return bench->device.lit;
}

TEST(a_laser_is_dark_until_armed_while_files_are_not)
{
    bench_t *bench = bench_open(false, 0);
    assert_int_equal(lit_on_device(bench), 0);
    assert_true(bench->rider.lit > 0);
    interlock_arm(&bench->interlock);
    assert_true(lit_on_device(bench) > 0);
    interlock_disarm(&bench->interlock);
    assert_int_equal(lit_on_device(bench), 0);
    assert_int_equal(bench->device.blanks, 1);
    bench_close(bench);
}

TEST(a_stop_outlasts_arming_and_a_restart_and_clears_to_disarmed)
{
    problem_t problem;
    bool was_set;
    bench_t *bench = bench_open(true, 0);
    assert_true(lit_on_device(bench) > 0);
    interlock_stop(&bench->interlock);
    interlock_disarm(&bench->interlock);
    interlock_arm(&bench->interlock);
    assert_int_equal(lit_on_device(bench), 0);
    assert_int_equal(bench->device.stops_engaged, 1);
    bench_close(bench);

    bench = bench_open(true, 0);
    assert_int_equal(lit_on_device(bench), 0);
    assert_true(stop_latch_clear(&was_set, &problem) && was_set);
    assert_int_equal(lit_on_device(bench), 0);
    assert_int_equal(bench->device.stops_cleared, 1);
    bench_close(bench);
}

TEST(a_devices_own_stop_is_latched_and_never_cleared_unasked)
{
    bench_t *bench = bench_open(true, 0);
    bench->device.emergency_stop = true;
    assert_int_equal(lit_on_device(bench), 0);
    bench->device.emergency_stop = false;
    assert_int_equal(lit_on_device(bench), 0);
    assert_int_equal(bench->device.stops_cleared, 0);
    bench_close(bench);

    bench = bench_open(true, 0);
    assert_int_equal(lit_on_device(bench), 0);
    bench_close(bench);
}

TEST(seconds_cut_the_last_frame_to_the_sample)
{
    bench_t *bench = bench_open(true, 0.0501);
    lit_on_device(bench);
    assert_int_equal(bench->device.samples, 1503);
    assert_int_equal(bench->rider.samples, 1503);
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
        SANDBOX_TEST(a_stop_outlasts_arming_and_a_restart_and_clears_to_disarmed),
        SANDBOX_TEST(a_devices_own_stop_is_latched_and_never_cleared_unasked),
        SANDBOX_TEST(seconds_cut_the_last_frame_to_the_sample),
        cmocka_unit_test(timings_give_quantiles_to_a_percent_or_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
