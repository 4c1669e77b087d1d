// What every live laser sink must do, against each stand-in.
#include "base/clock.h"
#include "tests/support/laser_bench.h"

static const dac_kind_t etherdream = { etherdream_sink_open, etherdream_standin };
static const dac_kind_t idn = { idn_sink_open, idn_standin };
static const standin_knobs_t HEALTHY = { 0 }, UNPLUGGED = { .unplugged = true };

static bool is_sample(const bench_t *bench, beam_sample_t played, size_t index)
{
    const beam_sample_t sent = bench_sample(bench, index);
    const colour_t a = played.colour, b = sent.colour;
    return point_distance(played.at, sent.at) < 0.0004f &&
           fabsf(a.r - b.r) + fabsf(a.g - b.g) + fabsf(a.b - b.b) < 0.001f;
}

typedef struct {
    size_t whole, broken;
} frame_tally_t;

// Every lit point that the device has played is in a frame that is exact, or that counts as broken.
static frame_tally_t tally_frames(const bench_t *bench, uint64_t played)
{
    const beam_sample_t *log = bench->device->log;
    const size_t end = played < STANDIN_LOG ? played : STANDIN_LOG;
    frame_tally_t tally = { 0 };
    for (size_t at = 0; at + bench->frame_samples <= end;) {
        size_t exact = 0;
        while (exact < bench->frame_samples && is_sample(bench, log[at + exact], exact)) {
            exact++;
        }
        tally.whole += exact == bench->frame_samples;
        tally.broken += exact < bench->frame_samples && colour_is_lit(log[at].colour);
        at += exact > 0 ? exact : 1;
    }
    return tally;
}

static void frames_play_point_for_point_and_closing_ends_dark(void **state)
{
    bench_t *bench = *state;
    bench->frame_samples = 8 * 64 + 45; // a length that a Helios cannot take whole
    bench_connect(bench, HEALTHY);
    assert_true(bench_status(bench).connected);
    BENCH_PLAY_UNTIL(bench, tally_frames(bench, seen.played).whole >= 4);
    // Only a sender that was kept waiting may cut a frame short, and it has to count that.
    const frame_tally_t tally = tally_frames(bench, standin_record(bench->device).played);
    assert_in_range(tally.broken, 0, bench_status(bench).underruns);

    bench_close(bench);
    STANDIN_AWAIT(bench->device, !seen.linked && !seen.playing);
    const standin_record_t end = standin_record(bench->device);
    assert_near(end.rate_hz, 30000, 10);
    assert_true(end.stops > 0 && !end.shutter_open && !end.ran_dry_lit);
    bench_assert_gentle(bench);
}

static void a_stall_ends_dark_and_its_late_frame_is_never_shown(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
    const uint64_t lit = standin_record(bench->device).lit;
    clock_sleep_s(0.11);
    STANDIN_AWAIT(bench->device, seen.dark_run > 300);
    assert_between(standin_record(bench->device).lit - lit, 0, 0.1 * 30000);

    bench->tag = 2;
    assert_true(bench_status(bench).underruns > 0);
    bench_write(bench);
    bench->centre = (point_t){ -0.5f, 0.5f };
    bench_show(bench, 3);
    assert_int_equal(standin_record(bench->device).by_green[2], 0);
    bench_assert_gentle(bench);
}

static void blanking_stops_the_device_and_drops_what_was_queued(void **state)
{
    bench_t *bench = *state;
    bench->frame_samples = 6000;
    bench_connect(bench, HEALTHY);
    BENCH_PLAY_UNTIL(bench, seen.lit > 0);
    const unsigned stops = standin_record(bench->device).stops;
    bench->sink.ops->blank(bench->sink.self);
    STANDIN_AWAIT(bench->device, seen.stops > stops && seen.dark_run >= STANDIN_DARK_TAIL);
    const uint64_t shown = standin_record(bench->device).by_green[1];

    bench->frame_samples = 500;
    bench_show(bench, 2);
    assert_int_equal(standin_record(bench->device).by_green[1], shown);
    bench_assert_gentle(bench);
}

static void frames_that_come_too_fast_build_up_no_delay(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    STANDIN_UNTIL(bench->device, bench->frames_written > 50 && seen.lit > 0, bench_write(bench));
    const uint64_t shown = standin_record(bench->device).by_green[1];
    bench_show(bench, 2);
    assert_between(standin_record(bench->device).by_green[1] - shown, 0, 0.15 * 30000);
    bench_assert_gentle(bench);
}

static void a_lost_device_holds_nothing_up_and_is_reopened(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench_show(bench, 1);
    standin_set(bench->device, UNPLUGGED);
    BENCH_PLAY_UNTIL(bench, bench_reported(bench, "is lost"));
    assert_false(bench_status(bench).connected);

    bench->tag = 2;
    const double start_s = clock_now_s();
    bench_play_frames(bench, 9);
    assert_true(clock_now_s() - start_s > 0.015); // it may make up 0.1 s, but not run free

    standin_set(bench->device, HEALTHY);
    bench_show(bench, 3);
    assert_true(bench_status(bench).connected);
    assert_int_equal(standin_record(bench->device).by_green[2], 0);
}

static void our_stop_holds_until_it_is_cleared(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    bench->sink.ops->set_stop(bench->sink.self, true);
    STANDIN_AWAIT(bench->device, seen.stops > 0);
    bench_play_frames(bench, 8);
    assert_int_equal(standin_record(bench->device).lit, 0);

    bench->sink.ops->set_stop(bench->sink.self, false);
    STANDIN_AWAIT(bench->device, !bench_laser_status(bench).clearing);
    assert_false(bench_laser_status(bench).emergency_stop);
    bench_show(bench, 2);
    assert_int_equal(bench_laser_status(bench).contests, 0);
}

static void dark_is_reported_only_once_the_light_has_ended(void **state)
{
    bench_t *bench = *state;
    bench_connect(bench, HEALTHY);
    assert_true(bench_laser_status(bench).dark);
    bench_show(bench, 1);
    bench->sink.ops->set_stop(bench->sink.self, true);
    STANDIN_AWAIT(bench->device, bench_laser_status(bench).dark);
    const uint64_t lit = standin_record(bench->device).lit;
    STANDIN_AWAIT(bench->device, !seen.playing);
    assert_int_equal(standin_record(bench->device).lit, lit);
    assert_false(standin_record(bench->device).ran_dry_lit);
}

static void a_missing_device_is_an_error_unless_it_is_waited_for(void **state)
{
    bench_t *bench = *state;
    bench->device = bench->kind->create(UNPLUGGED);
    assert_false(bench_open(bench, bench->device->name));
    assert_contains(bench->problem.text, "cable");

    sink_desc_t desc = bench_desc(bench, bench->device->name);
    desc.patient = true;
    assert_true(bench->kind->open(&bench->sink, &desc, &bench->problem));
    assert_true(bench_reported(bench, "waiting for it"));
    assert_true(bench_status(bench).hungry && !bench_status(bench).connected);
}

static void an_impossible_rate_never_reaches_the_device(void **state)
{
    bench_t *bench = *state;
    bench->device = bench->kind->create(HEALTHY);
    const uint32_t rates_hz[] = { 0, 999, 200001 };
    for (size_t i = 0; i < COUNT_OF(rates_hz); i++) {
        bench->rig.rate_hz = rates_hz[i];
        assert_false(bench_open(bench, bench->device->name));
        assert_contains(bench->problem.text, "--rate");
    }
    assert_int_equal(standin_record(bench->device).links, 0);
}

#define EVERY_TEST(kind)                                                                           \
    BENCH_TEST(frames_play_point_for_point_and_closing_ends_dark, kind),                           \
        BENCH_TEST(a_stall_ends_dark_and_its_late_frame_is_never_shown, kind),                     \
        BENCH_TEST(blanking_stops_the_device_and_drops_what_was_queued, kind),                     \
        BENCH_TEST(frames_that_come_too_fast_build_up_no_delay, kind),                             \
        BENCH_TEST(a_lost_device_holds_nothing_up_and_is_reopened, kind),                          \
        BENCH_TEST(our_stop_holds_until_it_is_cleared, kind),                                      \
        BENCH_TEST(dark_is_reported_only_once_the_light_has_ended, kind),                          \
        BENCH_TEST(a_missing_device_is_an_error_unless_it_is_waited_for, kind),                    \
        BENCH_TEST(an_impossible_rate_never_reaches_the_device, kind)

int main(void)
{
#ifdef HAVE_LIBUSB
    static const dac_kind_t helios = { helios_sink_open, helios_standin };
#endif
    const struct CMUnitTest tests[] = {
        EVERY_TEST(etherdream),
        EVERY_TEST(idn),
#ifdef HAVE_LIBUSB
        EVERY_TEST(helios),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
